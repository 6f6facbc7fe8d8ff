# frozen_string_literal: true

module Railgauge
  module Analysis
    # Compares each variant with its baseline on one workload, giving verdicts only where the plan allows a look.
    class Comparisons
      # @rbs @plan: Plan
      # @rbs @workload: String
      # @rbs @rounds: Array[Round]
      # @rbs @action: String?

      # With an action, on that kind alone.
      #: (Run, String, ?action: String?) -> void
      def initialize(run, workload, action: nil)
        @action = action
        @plan = run.plan
        @workload = workload
        @rounds = run.rounds_of(workload)
      end

      # By variant, with the primary metrics first.
      #: () -> Array[Comparison]
      def all = of(experiment.metrics_of(@workload).keys)

      #: () -> Array[Comparison]
      def primary = of(experiment.primary_of(@workload))

      private

      #: () -> Experiment
      def experiment = @plan.experiment

      #: (Array[String]) -> Array[Comparison]
      def of(names)
        metrics = experiment.metrics_of(@workload).slice(*(names & Round.metrics_in(@rounds, @action))).values
        experiment.candidates.flat_map { |variant| metrics.filter_map { |metric| compare(variant.name, metric) } }
      end

      #: (String, Metric) -> Comparison?
      def compare(variant, metric)
        pairing = Pairing.new(@plan, @rounds, variant, metric, action: @action)
        return if pairing.size.zero?

        # Between looks a verdict may stand or lapse, but a new one would be a look that the level has not paid for.
        verdict = (@plan.looks.include?(@rounds.size) || pairing.verdict == verdict_at_last_look(variant, metric)) ? pairing.verdict : "inconclusive"
        Comparison.new(
          workload: @workload, baseline: experiment.baseline_of(variant), variant:, metric: metric.name, unit: metric.unit,
          primary: experiment.primary_of(@workload).include?(metric.name), verdict:,
          rounds_needed: (verdict == "inconclusive") ? rounds_needed(pairing) : nil, **pairing.figures
        )
      end

      #: (String, Metric) -> String
      def verdict_at_last_look(variant, metric)
        look = @plan.looks.reverse.find { |count| count <= @rounds.size } || 0
        Pairing.new(@plan, @rounds.first(look), variant, metric, action: @action).verdict
      end

      # A verdict has to wait for a look, if the plan has one left that is late enough.
      #: (Pairing) -> Integer?
      def rounds_needed(pairing)
        more = pairing.more_rounds or return
        total = @rounds.size + (more.zero? ? 1 : more)
        (@plan.looks.find { |look| look >= total } || total) - @rounds.size
      end
    end
  end
end
