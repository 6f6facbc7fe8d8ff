# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says whether the variants did the same work, and shows a few of the places where they did not.
      class WorkNotes
        MOST_LISTS = 4 #: Integer
        MOST_NAMED = 5 #: Integer

        # @rbs @findings: Analysis::Findings
        # @rbs @differences: Hash[String, Array[Difference]?]
        # @rbs @all_lists: Array[DifferenceList]

        #: (Analysis::Findings) -> void
        def initialize(findings)
          @findings = findings
          begun = findings.workloads.select { |workload| workload.pilot || workload.rounds.positive? }
          @differences = begun.to_h { |workload| [workload.name, findings.run.differences_of(workload.name)] }
          @all_lists = DifferenceList.all(findings.run, @differences.values.compact.flatten)
        end

        # One for each workload and variant that differs, as far as there is room.
        #: () -> Array[DifferenceList]
        def lists = @all_lists.first(MOST_LISTS)

        # On all that the lists do not show. One variant alone has nothing to be checked against.
        #: () -> Array[String]
        def sentences
          return [] if variants.empty?

          [left_out, *same_beside_lists, same, unchecked].compact
        end

        # For a terminal.
        #: () -> Array[String]
        def lines = lists.flat_map(&:lines) + Text.wrap(sentences.join(" "), rest: "")

        # Nil if all of it was checked.
        #: () -> String?
        def unchecked
          workloads = @differences.select { |_, differences| differences.nil? }.keys
          return if workloads.empty? || variants.empty?

          "The work was not checked#{place(workloads)}, so the variants may have done different things."
        end

        private

        #: () -> Array[String]
        def variants = @findings.run.experiment.candidates.map(&:name)

        #: () -> String?
        def left_out
          others = @all_lists.drop(MOST_LISTS)
          return if others.empty?

          pairs = others.map { |list| "#{list.variant} on #{list.workload}" }
          "The JSON also lists the differences of #{named(pairs)}."
        end

        #: () -> Array[String]
        def same_beside_lists
          lists.map(&:workload).uniq.filter_map do |workload|
            alike = variants - @differences[workload].to_a.map(&:variant)
            "#{named(alike)} did the same work as the baseline#{place([workload])}." if alike.any?
          end
        end

        #: () -> String?
        def same
          workloads = @differences.select { |_, differences| differences&.empty? }.keys
          "The variants did the same work#{place(workloads)}." if workloads.any?
        end

        # Workloads are named only where there are others.
        #: (Array[String]) -> String?
        def place(workloads)
          " on #{named(workloads)}" if workloads.size < @findings.workloads.size
        end

        #: (Array[String]) -> String
        def named(names)
          shown = names.first(MOST_NAMED)
          shown << "#{names.size - MOST_NAMED} more" if names.size > MOST_NAMED
          last = shown.pop.to_s
          shown.empty? ? last : "#{shown.join(", ")} and #{last}"
        end
      end
    end
  end
end
