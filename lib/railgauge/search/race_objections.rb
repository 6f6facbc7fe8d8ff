# frozen_string_literal: true

module Railgauge
  module Search
    # Tells whether a candidate's races rule it out, however far ahead it is.
    class RaceObjections
      # @rbs @runs: Array[Run]
      # @rbs @candidate: String

      # The candidate has been in at least one of the runs.
      #: (Array[Run], String) -> void
      def initialize(runs, candidate)
        @runs = runs.select { |run| run.experiment.candidates.any? { |variant| variant.name == candidate } }
        @candidate = candidate
      end

      #: () -> String?
      def first = different_work || worse_guard

      private

      #: (Run) -> String
      def workload_of(run) = run.experiment.workloads.fetch(0).name

      #: () -> String?
      def different_work
        differences = @runs.flat_map { |run| run.differences_of(workload_of(run)).to_a }
        difference = differences.find { |one| one.variant == @candidate }
        "it does different work, in the #{difference.kind} of #{difference.action}" if difference
      end

      # So few rounds prove little, so over two races a loss that is likely is enough.
      #: () -> String?
      def worse_guard
        run = @runs.fetch(-1)
        rounds = @runs.flat_map(&:rounds).map.with_index { |round, index| round.with(number: index + 1) }
        guards = Analysis::Verdicts::Guards.new(run.with(rounds:), workload_of(run))
        readings = guards.readings_of(@candidate)
        broken = readings.find { |reading| reading.proven? || (reading.likely? && @runs.size > 1) }
        Reports::Prose::GuardClause.new(broken.with(state: :proven), per: "action").to_s if broken
      end
    end
  end
end
