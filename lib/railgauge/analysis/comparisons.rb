# frozen_string_literal: true

module Railgauge
  module Analysis
    # Compares each variant with its baseline on one workload, giving verdicts only where the plan allows a look.
    class Comparisons
      # @rbs @plan: Plan
      # @rbs @workload: String
      # @rbs @rounds: Array[Round]
      # @rbs @last_look: Integer
      # @rbs @action: String?

      # With an action, on that kind alone.
      #: (Run, String, ?action: String?) -> void
      def initialize(run, workload, action: nil)
        @plan = run.plan
        @workload = workload
        @rounds = run.rounds_of(workload)
        @last_look = run.last_look_of(workload)
        @action = action
      end

      # By variant, with the primary metrics first.
      #: () -> Array[Comparison]
      def all = compare_metrics(experiment.metrics_of(@workload).keys)

      #: () -> Array[Comparison]
      def primary = compare_metrics(experiment.primary_of(@workload))

      private

      #: () -> Experiment
      def experiment = @plan.experiment

      #: (Array[String]) -> Array[Comparison]
      def compare_metrics(names)
        names_read = names & Round.metrics_in(@rounds, @action)
        metrics = experiment.metrics_of(@workload).slice(*names_read).values
        experiment.candidates.flat_map do |variant|
          metrics.filter_map { |metric| compare(variant.name, metric) }
        end
      end

      #: (String, Metric) -> Comparison?
      def compare(variant, metric)
        pairing = Pairing.new(@plan, @rounds, variant, metric, action: @action)
        return if pairing.size.zero?

        looked = (@last_look == @rounds.size) ? pairing : at_last_look(variant, metric)
        # Between looks a verdict may stand or lapse, but a new one would be a look that the level has not paid for.
        verdict = (pairing.verdict == looked.verdict) ? pairing.verdict : "inconclusive"
        primary = experiment.primary_of(@workload).include?(metric.name)
        no_worse = @plan.gate && primary && verdict == "inconclusive" && [pairing, looked].all?(&:loss_ruled_out?)
        rounds_needed = rounds_needed(pairing) if verdict == "inconclusive" && !no_worse
        Comparison.new(
          workload: @workload, baseline: experiment.baseline_of(variant), variant:, metric: metric.name,
          unit: metric.unit, primary:, verdict:, no_worse: (true if no_worse), rounds_needed:, **pairing.figures
        )
      end

      #: (String, Metric) -> Pairing
      def at_last_look(variant, metric)
        Pairing.new(@plan, @rounds.first(@last_look), variant, metric, action: @action)
      end

      # A verdict has to wait for a look, if the plan has one left that is late enough.
      #: (Pairing) -> Integer?
      def rounds_needed(pairing)
        more_rounds = pairing.more_rounds
        return unless more_rounds

        earliest = @rounds.size + (more_rounds.zero? ? 1 : more_rounds)
        verdict_due = @plan.looks.find { |look| look >= earliest } || earliest
        verdict_due - @rounds.size
      end
    end
  end
end
