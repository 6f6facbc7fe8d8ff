# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # Holds one variant against one guard.
      class GuardJudge
        # A loss is likely if it would be proven at this many times the risk.
        RISK_OF_LIKELY = 5 #: Integer

        # @rbs @plan: Plan
        # @rbs @rounds: Array[Round]
        # @rbs @variant: String
        # @rbs @guard: Guard
        # @rbs @risk: Float

        #: (Plan, Array[Round], String, Guard, risk: Float) -> void
        def initialize(plan, rounds, variant, guard, risk:)
          @plan = plan.with(experiment: plan.experiment.with(margins: {guard.metric.name => guard.margin}))
          @rounds = rounds
          @variant = variant
          @guard = guard
          @risk = risk
        end

        # Nil without a reading of both sides.
        #: () -> GuardReading?
        def reading
          now = pairing(@rounds, @risk)
          return if now.size.zero?

          comparison = comparison_of(now)
          state = beyond_margin?(now, comparison) ? certainty : :held
          verdict = (state == :proven) ? "worse" : "inconclusive"
          GuardReading.new(guard: @guard, comparison: comparison.with(verdict:), state:)
        end

        private

        #: (Pairing, Comparison) -> bool
        def beyond_margin?(pairing, comparison)
          pairing.loses_beyond_margin? && comparison.difference.abs >= @guard.least_difference
        end

        # As for any verdict, a loss is proven at a look, and may only stand or lapse until the next.
        #: () -> (:estimated | :likely | :proven)
        def certainty
          return :proven if worse?(@rounds, @risk) && worse?(rounds_at_last_look, @risk)

          worse?(@rounds, @risk * RISK_OF_LIKELY) ? :likely : :estimated
        end

        #: (Array[Round], Float) -> bool
        def worse?(rounds, risk) = pairing(rounds, risk).verdict == "worse"

        #: () -> Array[Round]
        def rounds_at_last_look = @rounds.first(@plan.last_look_within(@rounds.size))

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
