# frozen_string_literal: true

module Railgauge
  module Reports
    # A row for each trial, with a column for each metric and, where a run was spread, for the host.
    class TrialsCsv
      # @rbs @rounds: Array[Round]
      # @rbs @spread: bool
      # @rbs @fenced: bool
      # @rbs @work: WorkCells

      #: (Analysis::Findings) -> void
      def initialize(findings)
        run = findings.run
        @rounds = run.experiment.workloads.flat_map { |workload| run.rounds_of(workload.name) }
        @spread = @rounds.any?(&:host_name)
        @fenced = @rounds.any?(&:guard)
        @work = WorkCells.new(run)
      end

      #: () -> String
      def to_s
        metrics = metrics_read
        head = ["workload", "variant", "round", "started_at", *metrics] #: Array[Csv::cell]
        head << "host" if @spread
        head.concat(Csv::FENCE_COLUMNS) if @fenced
        head.concat(WorkCells::COLUMNS)
        Csv.text([head, *@rounds.flat_map { |round| rows_of(round, metrics) }])
      end

      private

      # Those of the metric table in its order, then the other readings and what a command prints.
      #: () -> Array[String]
      def metrics_read
        names = Round.metrics_in(@rounds)
        (Metric::TABLE.keys & names) | names
      end

      #: (Round, Array[String]) -> Array[Array[Csv::cell]]
      def rows_of(round, metrics)
        round.trials.map do |trial|
          readings = metrics.map { |metric| round.reading(trial.variant, metric) }
          row = [round.workload, trial.variant, round.number, round.started_at, *readings] #: Array[Csv::cell]
          row << round.host_name if @spread
          row.concat(fence_cells(round, trial)) if @fenced
          row.concat(@work.of(round.workload, trial.variant))
        end
      end

      #: (Round, Trial) -> Array[Csv::cell]
      def fence_cells(round, trial)
        refusals = round.refusals.select { |refusal| (refusal.variant || trial.variant) == trial.variant }
        [round.guard, Csv.refused_cell(refusals)]
      end
    end
  end
end
