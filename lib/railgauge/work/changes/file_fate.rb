# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # Which of one file's changed lines ran. What a hunk deletes has run if it did in the baseline.
      class FileFate
        # @rbs!
        #   type fates = Hash[Integer, RubyRun::fate]

        attr_reader :file #: ChangedFile

        # @rbs @loaded: bool
        # @rbs @hunks: Array[[Hunk, fates, fates]] -- each with the fates of its lines before and after

        #: (ChangedFile, baseline: Footprint, variant: Footprint) -> void
        def initialize(file, baseline:, variant:)
          @file = file
          @loaded = false
          before = fates_in(file.before, baseline, &:before)
          after = fates_in(file.after, variant, &:after)
          @hunks = file.hunks.each_with_index.map { |hunk, index| [hunk, before.fetch(index), after.fetch(index)] }
        end

        # Whether Ruby has compiled it in either revision.
        #: () -> bool
        def loaded? = @loaded

        # Whether it has changed lines of code, and it is certain that none ran.
        #: () -> bool
        def unrun? = fates.uniq == [:missed]

        # Whether some of its change ran, or may have.
        #: () -> bool
        def in_effect? = fates.any? { |fate| fate != :missed }

        #: () -> Array[Integer]
        def ran = lines_that(:ran)

        #: () -> Array[Integer]
        def missed = lines_that(:missed) - ran

        private

        #: () -> Array[RubyRun::fate]
        def fates = @hunks.flat_map { |_, before, after| before.values + after.values }

        # For each hunk, of the side that the block gives.
        #: (Version, Footprint) { (Hunk) -> Range[Integer] } -> Array[fates]
        def fates_in(version, footprint)
          run = version.run(footprint.marks_of(file.path))
          @loaded ||= !run.nil?
          file.hunks.map do |hunk|
            version.telling(yield(hunk), whole: hunk.one_sided?).to_h do |line|
              [line, run ? run.fate_of(line) : footprint.fate_of_uncompiled(file.path, version)]
            end
          end
        end

        #: (RubyRun::fate) -> Array[Integer]
        def lines_that(fate)
          return [] if file.deleted?

          lines = @hunks.flat_map do |hunk, before, after|
            own = after.select { |_, its| its == fate }.keys
            (fate_of_deletion(before, after) == fate) ? [hunk.line_above, *own] : own
          end
          lines.uniq.sort
        end

        # Nil where the new lines tell all. A method that is gone, and never ran, leaves nothing to reach.
        #: (fates, fates) -> RubyRun::fate?
        def fate_of_deletion(before, after)
          return (:ran unless after.value?(:ran)) if before.value?(:ran)
          return unless after.empty? && before.values.uniq == [:missed]

          :missed unless file.before.code.fetch(before.keys.fetch(0) - 1).match?(RubyRun::DEFINITION)
        end
      end
    end
  end
end
