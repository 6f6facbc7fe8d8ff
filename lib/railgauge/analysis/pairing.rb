# frozen_string_literal: true

module Railgauge
  module Analysis
    # One metric of a variant beside the baseline's, over the rounds that have both. Imported runs are not paired, so all count.
    class Pairing
      # An interval from two rounds can be wider than a Float, and JSON has no Infinity.
      LARGEST_LOG = 300.0 #: Float

      # @rbs @plan: Plan
      # @rbs @metric: Metric
      # @rbs @baseline: Array[Float]
      # @rbs @variant: Array[Float]
      # @rbs @hosts: Array[String?]
      # @rbs @estimate: Stats::Estimate?

      #: (Plan, Array[Round], String, Metric, ?action: String?) -> void
      def initialize(plan, rounds, variant, metric, action: nil)
        @plan = plan
        @metric = metric
        names = [plan.experiment.baseline_of(variant), variant]
        rounds = rounds.select { |round| names.all? { |name| round.reading(name, metric.name, action)&.finite? } } unless plan.imported_from
        @baseline = readings(rounds, names.fetch(0), action)
        @variant = readings(rounds, variant, action)
        @hosts = rounds.map(&:host_name)
        level_hosts if @hosts.uniq.size > 1
      end

      # Each round's log ratio. Empty unless it is a ratio.
      #: () -> Hash[String?, Array[Float]]
      def log_ratios_by_host = logs? ? by_host.transform_values { |own| own.map { |index| Math.log(@variant.fetch(index) / @baseline.fetch(index)) } } : {}

      # Of imported runs, the smaller count.
      #: () -> Integer
      def size = [@baseline.size, @variant.size].min.to_i

      # What the readings say, whether or not this is a time to look.
      #: () -> String
      def verdict = size.zero? ? "inconclusive" : rule.verdict(estimate)

      #: () -> Integer?
      def more_rounds
        total = rule.rounds_for_verdict(estimate) unless size.zero?
        total && total - size
      end

      # Nil unless it is a ratio with an interval.
      #: () -> Stats::Estimate?
      def log_ratio = (estimate if size > 1 && logs?)

      # The numbers of a Comparison.
      #: () -> Hash[Symbol, untyped]
      def figures
        baseline_value = centre(@baseline)
        variant_value = centre(@variant)
        low, high = rule.interval(estimate)
        {
          baseline_value:, variant_value:, rounds: size,
          ratio: as_ratio(estimate.mean), low: low && as_ratio(low), high: high && as_ratio(high),
          difference: as_difference(estimate.mean),
          difference_low: low && as_difference(low), difference_high: high && as_difference(high)
        }
      end

      private

      #: (Array[Round], String, String?) -> Array[Float]
      def readings(rounds, variant, action) = rounds.filter_map { |round| round.reading(variant, @metric.name, action)&.to_f }.select(&:finite?)

      # The places of each host's rounds.
      #: () -> Hash[String?, Array[Integer]]
      def by_host = (0...@hosts.size).group_by { |index| @hosts[index] }

      # Only ratios are pooled, so every host's readings are scaled to those of the host that has most.
      #: () -> void
      def level_hosts
        places = by_host
        sizes = places.transform_values { |own| magnitude(own) }
        home = sizes.fetch(places.keys.max_by { |host| places.fetch(host).size })
        factors = @hosts.map { |host| (home.positive? && sizes.fetch(host).positive?) ? home / sizes.fetch(host) : 1.0 }
        @baseline = @baseline.each_with_index.map { |value, index| value * factors.fetch(index) }
        @variant = @variant.each_with_index.map { |value, index| value * factors.fetch(index) }
      end

      # Scaled by the baseline alone, a difference would lean upwards where the baseline is low by chance.
      #: (Array[Integer]) -> Float
      def magnitude(places) = centre((logs? ? [@baseline] : [@baseline, @variant]).flat_map { |side| places.map { |index| side.fetch(index) } })

      # An unexpected zero is still a reading: dropping its round would bias the rest.
      #: () -> bool
      def logs? = !@metric.can_be_zero && @baseline.all?(&:positive?) && @variant.all?(&:positive?)

      #: () -> Stats::Estimate
      def estimate
        test = @plan.imported_from ? Stats::Welch : Stats::Paired
        @estimate ||= logs? ? test.log_ratio(@baseline, @variant) : test.difference(@baseline, @variant)
      end

      #: () -> Stats::Rule
      def rule
        level = @plan.level
        margin = @plan.experiment.margin_of(@metric.name)
        return Stats::Rule.for_log_ratios(level:, margin:, better: @metric.better, counted: @metric.counted) if logs?

        Stats::Rule.for_differences(level:, margin:, baseline: centre(@baseline), better: @metric.better, counted: @metric.counted)
      end

      #: (Array[Float]) -> Float
      def centre(values)
        # A count that never moved should read 60400.0, which a trip through logarithms would blur.
        return values.fetch(0) if values.uniq.one?

        logs? ? Stats::Descriptive.geometric_mean(values) : Stats::Descriptive.mean(values)
      end

      #: (Float) -> Float?
      def as_ratio(change)
        return exp(change) if logs?

        baseline = centre(@baseline)
        1.0 + change / baseline if baseline.positive?
      end

      #: (Float) -> Float
      def as_difference(change) = logs? ? centre(@baseline) * (exp(change) - 1) : change

      #: (Float) -> Float
      def exp(change) = Math.exp(change.clamp(-LARGEST_LOG, LARGEST_LOG))
    end
  end
end
