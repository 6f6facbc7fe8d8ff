# frozen_string_literal: true

module Railgauge
  module Reports
    # A row for each trial, with a column for each metric and, where a run was spread, for the host.
    class TrialsCsv
      # @rbs @rounds: Array[Round]

      #: (Analysis::Findings) -> void
      def initialize(findings)
        run = findings.run
        @rounds = run.experiment.workloads.flat_map { |workload| run.rounds_of(workload.name) }
      end

      #: () -> String
      def to_s
        metrics = metrics_read
        head = ["workload", "variant", "round", "started_at", *metrics, "host"]
        rows = [head, *@rounds.flat_map { |round| rows_of(round, metrics) }] #: Array[Array[Csv::cell]]
        rows.each(&:pop) if @rounds.none?(&:host_name)
        Csv.text(rows)
      end

      private

      # Those of the metric table in its order, then those that a command prints.
      #: () -> Array[String]
      def metrics_read
        names = Round.metrics_in(@rounds)
        (Metric::TABLE.keys & names) | names
      end

      #: (Round, Array[String]) -> Array[Array[Csv::cell]]
      def rows_of(round, metrics)
        round.trials.map do |trial|
          readings = trial.readings.values_at(*metrics)
          [round.workload, trial.variant, round.number, round.started_at, *readings, round.host_name]
        end
      end
    end
  end
end
