# frozen_string_literal: true

module Railgauge
  module Analysis
    # How far a run has got, and how long the rest will probably take.
    class Outlook
      attr_reader :run #: Run

      # @rbs @expected_rounds: Hash[String, Integer]

      # The run has at least one round.
      #: (Run) -> void
      def initialize(run)
        @run = run
        @expected_rounds = run.experiment.workloads.to_h { |workload| [workload.name, guess_rounds(workload.name)] }
      end

      #: () -> Round
      def latest = run.rounds.fetch(-1)

      # Of one workload, or of all.
      #: (?String?) -> Integer
      def expected_rounds(workload = nil) = workload ? @expected_rounds.fetch(workload) : @expected_rounds.values.sum

      # The primary ones of the workload that had the latest round.
      #: () -> Array[Comparison]
      def comparisons = Comparisons.new(run, latest.workload).primary

      #: () -> Float
      def seconds_left
        host_count = run.rounds.uniq(&:host_name).size
        @expected_rounds.sum(0.0) do |workload, expected|
          rounds = run.rounds_of(workload)
          (expected - rounds.size) * usual_seconds(rounds) / host_count
        end
      end

      private

      # A workload that was given up gets no more.
      #: (String) -> Integer
      def guess_rounds(workload)
        return run.rounds_of(workload).size if run.failure_of(workload)

        Stopping.new(run).expected_rounds(workload)
      end

      # A workload that has no rounds yet is taken to be like the others.
      #: (Array[Round]) -> Float
      def usual_seconds(rounds)
        examples = rounds.empty? ? run.rounds : rounds
        Stats::Descriptive.median(examples.map(&:seconds))
      end
    end
  end
end
