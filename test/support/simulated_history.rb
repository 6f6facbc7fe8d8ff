# frozen_string_literal: true

module Railgauge
  # Runs in a row, each of which stops as soon as its rule allows, and the product of their ratios after each.
  class SimulatedHistory
    MARGIN = 0.02
    ROUNDS = 3..30
    LEVEL = Runs.plan.level

    # `spread` is the standard deviation of one round's log ratio. A gate also stops once a loss is ruled out.
    def initialize(spread:, gate:, random:)
      @spread = spread
      @gate = gate
      @random = random
      @rule = Stats::Rule.for_log_ratios(level: LEVEL, margin: MARGIN)
    end

    def products(runs:, change:)
      estimates = Array.new(runs) { estimate_of(Math.log(1 + change)) }
      (2..runs).map { |count| Stats::Product.of(estimates.first(count)) }
    end

    def self.drift?(product) = product.verdict(margin: MARGIN, better: :lower) == "worse"

    private

    def estimate_of(truth)
      log_ratios = []
      loop do
        log_ratios << truth + Runs.normal(@random) * @spread
        next if log_ratios.size < ROUNDS.first

        estimate = Stats::Estimate.of(log_ratios)
        return estimate if log_ratios.size == ROUNDS.last || settled?(estimate)
      end
    end

    def settled?(estimate) = @rule.verdict(estimate) != "inconclusive" || (@gate && @rule.loss_ruled_out?(estimate))
  end
end
