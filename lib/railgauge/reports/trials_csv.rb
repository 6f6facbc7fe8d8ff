# frozen_string_literal: true

module Railgauge
  module Reports
    # A row for each trial, with a column for each metric.
    class TrialsCsv
      # @rbs @run: Run

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @run = findings.run
      end

      #: () -> String
      def to_s
        rounds = @run.experiment.workloads.flat_map { |workload| @run.rounds_of(workload.name) }
        read = Round.metrics_in(rounds)
        metrics = (Metric::TABLE.keys & read) | read
        rows = rounds.flat_map { |round| round.trials.map { |trial| [round.workload, trial.variant, round.number, round.started_at, *trial.readings.values_at(*metrics), round.host_name] } }
        table = [["workload", "variant", "round", "started_at", *metrics, "host"], *rows]
        Csv.text(rounds.any?(&:host_name) ? table : table.map { |row| row.take(row.size - 1) })
      end
    end
  end
end
