# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # Holds the footprints of a baseline and a variant against the files in which they differ.
      class Tracing
        # Of one action. A query whose table or column is named after a value would give one for each.
        MOST_QUERY_CHANGES = 50 #: Integer

        # @rbs @files: Hash[String, ChangedFile] -- by path
        # @rbs @baseline: Footprint
        # @rbs @variant: Footprint
        # @rbs @fates: Array[FileFate]

        # The files that are `aside`, such as tests, count only if the program loads them.
        #: (Array[ChangedFile], aside: Array[String], baseline: Footprint, variant: Footprint) -> void
        def initialize(files, aside:, baseline:, variant:)
          @files = files.to_h { |file| [file.path, file] }
          @baseline = baseline
          @variant = variant
          fates = files.map { |file| FileFate.new(file, baseline:, variant:) }
          @fates = fates.select { |fate| fate.loaded? || !aside.include?(fate.file.path) }
        end

        # Empty if any changed line ran, or may have.
        #: () -> Array[String]
        def unrun_files = @fates.any?(&:in_effect?) ? [] : @fates.select(&:unrun?).map { |fate| fate.file.path }

        # `root` has the variant's files.
        #: (variant: String, root: String) -> Array[ChangedLines]
        def lines(variant:, root:)
          ways = Ways.new(root, routes: @variant.routes)
          @fates.map do |fate|
            ways.add_to(ChangedLines.new(variant:, file: fate.file.path, ran: fate.ran, missed: fate.missed))
          end
        end

        # Takes the action of each step. The one that changed most comes first.
        #: (Array[String], workload: String, variant: String) -> Array[ActionQueries]
        def queries(actions, workload:, variant:)
          steps_by_action = actions.each_index.group_by { |step| actions.fetch(step) }
          found = steps_by_action.filter_map do |action, steps|
            before = steps.map { |step| renumbered(@baseline.steps.fetch(step)) }
            after = steps.map { |step| @variant.steps.fetch(step) }
            QueryComparison.new(before:, after:).result(workload:, variant:, action:)
          end
          shortened = found.map { |own| own.with(changes: own.changes.first(MOST_QUERY_CHANGES)) }
          shortened.sort_by { |own| [-own.difference.abs, own.action] }
        end

        private

        #: (Hash[Footprint::Query, Float]) -> Hash[Footprint::Query, Float]
        def renumbered(counts)
          sums = Hash.new(0.0) #: Hash[Footprint::Query, Float]
          counts.each do |query, count|
            file = @files[query.file.to_s]
            sums[file ? query.with(line: file.renumber(query.line.to_i)) : query] += count
          end
          sums
        end
      end
    end
  end
end
