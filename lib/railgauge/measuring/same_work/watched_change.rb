# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # One variant's change to its baseline's files, parted into code whose lines Ruby can tell of, and the rest.
      class WatchedChange
        # Beyond this many files of code, only queries are compared.
        MOST_FILES = 500 #: Integer
        # These reach the program as what is built from them.
        BUILT = %r{\Aapp/(?:assets|javascript)/|(?:\A|/)extconf\.rb\z} #: Regexp
        # A schema, seeds and Railgauge's own files have done their work before any trial.
        BEFOREHAND = %r{\A(?:db|railgauge)/} #: Regexp

        # Of the files whose lines are watched, from the workload's root.
        attr_reader :paths #: Array[String]

        # @rbs @change: Checks::CodeChange
        # @rbs @files: Array[Work::Changes::ChangedFile]
        # @rbs @other_witnesses: Array[String]
        # @rbs @aside: Array[String]
        # @rbs @needs_proof: bool

        # It reads the files, so this comes before anything watches for that.
        #: (Checks::CodeChange) -> void
        def initialize(change)
          @change = change
          code = change.paths.select { |path| Work::Changes::Version.of_code?(path) && !path.b.match?(BUILT) }
          @paths = (code.size > MOST_FILES) ? [] : code.select(&:valid_encoding?)
          @files = Work::Changes::ChangedFile.all(paths.to_h { |path| [path, change.versions_of(path)] })
          @other_witnesses = change.witnesses_of(change.paths - paths)
          @aside = paths.select { |path| path.match?(BEFOREHAND) || change.test?(path) || change.migration?(path) }
          @needs_proof = change.needs_proof?
        end

        #: () -> Array[String]
        def variants = [@change.baseline.name, @change.variant]

        # The files of which it matters whether they are opened.
        #: () -> Array[String]
        def witnesses
          versions = @files.flat_map { |file| [file.before, file.after] }
          @other_witnesses + versions.map(&:file).select { |file| File.file?(file) }
        end

        # Whether, as far as these footprints go, none of its lines has run.
        #: (Hash[String, Work::Changes::Footprint]) -> bool
        def unrun?(footprints) = @needs_proof && tracing(footprints).unrun_files.any?

        # Takes the action of each step, and how many actions those were in all.
        #: (Hash[String, Work::Changes::Footprint], steps: Array[String], actions: Integer) -> TracedChange
        def trace(footprints, steps:, actions:)
          slot = @change.slot
          tracing = tracing(footprints)
          queries = tracing.queries(steps, workload: slot.workload.name, variant: slot.name)
          idle = queries.empty? && rest_idle?(footprints.fetch(slot.name).opened)
          TracedChange.new(
            baseline: @change.baseline.name, variant: slot.name, actions:, queries:,
            lines: tracing.lines(variant: slot.name, root: slot.root), unrun_files: idle ? tracing.unrun_files : []
          )
        end

        private

        # Whether it is certain that nothing but the watched lines could have had an effect.
        #: (Array[String]?) -> bool
        def rest_idle?(opened) = @needs_proof && !opened.nil? && !opened.intersect?(@other_witnesses)

        #: (Hash[String, Work::Changes::Footprint]) -> Work::Changes::Tracing
        def tracing(footprints)
          baseline = footprints.fetch(@change.baseline.name)
          Work::Changes::Tracing.new(@files, aside: @aside, baseline:, variant: footprints.fetch(@change.variant))
        end
      end
    end
  end
end
