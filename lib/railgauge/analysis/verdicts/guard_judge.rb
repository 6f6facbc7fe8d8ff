# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Holds one variant against one guard.
      class GuardJudge
        # A loss is likely if it would be proven at this many times the risk.
        RISK_OF_LIKELY = 5 #: Integer
        # A look after every round has less of the risk, and this comes to about the same.
        RISK_OF_LIKELY_AT_EVERY_ROUND = 12 #: Integer

        # @rbs @plan: Plan
        # @rbs @rounds: Array[Round]
        # @rbs @variant: String
        # @rbs @guard: Guard
        # @rbs @risk: Float
        # @rbs @last_look: Integer

        #: (Plan, Array[Round], String, Guard, risk: Float, last_look: Integer) -> void
        def initialize(plan, rounds, variant, guard, risk:, last_look:)
          @plan = plan.with(experiment: plan.experiment.with(margins: {guard.metric.name => guard.margin}))
          @rounds = rounds
          @variant = variant
          @guard = guard
          @risk = risk
          @last_look = last_look
        end

        # Nil without a reading of both sides.
        #: () -> GuardReading?
        def reading
          now = pairing(@rounds, @risk)
          return if now.size.zero?

          comparison = comparison_of(now)
          state = beyond_margin?(now, comparison) ? certainty : :held
          verdict = (state == :proven) ? "worse" : "inconclusive"
          clear = now.clear_of_loss?(least_difference: @guard.least_difference)
          GuardReading.new(guard: @guard, comparison: comparison.with(verdict:), state:, clear:)
        end

        private

        #: (Pairing, Comparison) -> bool
        def beyond_margin?(pairing, comparison)
          pairing.loses_beyond_margin? && comparison.difference.abs >= @guard.least_difference
        end

        # As for any verdict, a loss is proven at a look, and may only stand or lapse until the next.
        #: () -> (:estimated | :likely | :proven)
        def certainty
          return :proven if worse?(@rounds, @risk) && worse?(@rounds.first(@last_look), @risk)

          factor = @plan.every_round? ? RISK_OF_LIKELY_AT_EVERY_ROUND : RISK_OF_LIKELY
          worse?(@rounds, @risk * factor) ? :likely : :estimated
        end

        #: (Array[Round], Float) -> bool
        def worse?(rounds, risk) = pairing(rounds, risk).verdict == "worse"

        #: (Array[Round], Float) -> Pairing
        def pairing(rounds, risk)
          Pairing.new(@plan.with(level: 1 - risk), rounds, @variant, @guard.metric, action: @guard.action)
        end

        #: (Pairing) -> Comparison
        def comparison_of(pairing)
          Comparison.new(
            workload: @rounds.fetch(0).workload, baseline: @plan.experiment.baseline_of(@variant), variant: @variant,
            metric: @guard.metric.name, unit: @guard.metric.unit, primary: false, verdict: "inconclusive",
            **pairing.figures
          )
        end
      end
    end
  end
end
