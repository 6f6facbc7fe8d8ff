# frozen_string_literal: true

module Railgauge
  module Analysis
    # How far a run has got, and how long the rest will probably take.
    class Outlook
      attr_reader :run #: Run

      # @rbs @expected: Hash[String, Integer]

      # The run has at least one round.
      #: (Run) -> void
      def initialize(run)
        @run = run
        @expected = run.experiment.workloads.map(&:name).to_h { |name| [name, run.failure_of(name) ? run.rounds_of(name).size : Stopping.new(run).expected_rounds(name)] }
      end

      #: () -> Round
      def latest = run.rounds.fetch(-1)

      # Of one workload, or of all.
      #: (?String?) -> Integer
      def expected_rounds(workload = nil) = workload ? @expected.fetch(workload) : @expected.values.sum

      #: () -> Array[Comparison]
      def comparisons = Comparisons.new(run, latest.workload).primary

      #: () -> Float
      def seconds_left
        hosts = run.rounds.uniq(&:host_name).size
        @expected.sum(0.0) do |workload, count|
          rounds = run.rounds_of(workload)
          (count - rounds.size) * Stats::Descriptive.median((rounds.empty? ? run.rounds : rounds).map(&:seconds)) / hosts
        end
      end
    end
  end
end
