# frozen_string_literal: true

module Railgauge
  module Analysis
    # The readings of one metric for a variant and its baseline, from the rounds that have both.
    # Imported runs are not paired, so all of their readings count.
    class PairedReadings
      attr_reader :baseline #: Array[Float]
      attr_reader :variant #: Array[Float]
      # The least difference that trials of their length can tell from chance, in the metric's unit.
      attr_reader :resolution #: Float

      # @rbs @metric: Metric
      # @rbs @action: String?
      # @rbs @hosts: Array[String?]
      # @rbs @logarithmic: bool

      #: (Plan, Array[Round], String, Metric, ?action: String?) -> void
      def initialize(plan, rounds, variant, metric, action: nil)
        @metric = metric
        @action = action
        baseline = plan.experiment.baseline_of(variant)
        rounds = rounds.select { |round| reading(round, baseline) && reading(round, variant) } unless plan.imported_from
        @baseline = rounds.filter_map { |round| reading(round, baseline) }
        @variant = rounds.filter_map { |round| reading(round, variant) }
        @hosts = rounds.map(&:host_name)
        # An unexpected zero is still a reading: dropping its round would bias the rest.
        @logarithmic = !metric.can_be_zero && @baseline.all?(&:positive?) && @variant.all?(&:positive?)
        @resolution = metric.absolute? ? resolution_of(rounds, [baseline, variant]) : 0.0
        scale_to_home_host if @hosts.uniq.size > 1 && !metric.absolute?
      end

      # Whether they are compared by the logarithms of their ratios, and not by their differences.
      #: () -> bool
      def logarithmic? = @logarithmic

      # Readings on both sides of zero have no ratio.
      #: () -> bool
      def never_negative? = baseline.none?(&:negative?) && variant.none?(&:negative?)

      # Of imported runs, the smaller count.
      #: () -> Integer
      def size = [baseline.size, variant.size].min.to_i

      #: () -> Float
      def baseline_centre = centre_of(baseline)

      #: () -> Float
      def variant_centre = centre_of(variant)

      # Each round's log ratio. Empty unless they are logarithmic.
      #: () -> Hash[String?, Array[Float]]
      def log_ratios_by_host
        return {} unless logarithmic?

        indexes_by_host.transform_values do |indexes|
          indexes.map { |index| Math.log(variant.fetch(index) / baseline.fetch(index)) }
        end
      end

      private

      #: (Round, String) -> Float?
      def reading(round, variant)
        value = round.reading(variant, @metric.name, @action)&.to_f
        return if @metric.sums_rss && round.trial(variant)&.several_processes?

        value if value&.finite?
      end

      # The side that grows is watched for longer, and it is the one whose reading matters.
      #: (Array[Round], Array[String]) -> Float
      def resolution_of(rounds, variants)
        finest = rounds.filter_map do |round|
          variants.filter_map { |name| round.trial(name)&.resolution_of(@metric.name) }.min
        end
        finest.empty? ? 0.0 : Stats::Descriptive.mean(finest)
      end

      #: (Array[Float]) -> Float
      def centre_of(values)
        # A count that never moved should read 60400.0, which a trip through logarithms would blur.
        return values.fetch(0) if values.uniq.one?

        logarithmic? ? Stats::Descriptive.geometric_mean(values) : Stats::Descriptive.mean(values)
      end

      #: () -> Hash[String?, Array[Integer]]
      def indexes_by_host = (0...@hosts.size).group_by { |index| @hosts[index] }

      # Only ratios are pooled, so every host's readings are scaled to those of the host that has most.
      #: () -> void
      def scale_to_home_host
        factors = factors_by_host
        @baseline = baseline.map.with_index { |value, index| value * factors.fetch(@hosts.fetch(index)) }
        @variant = variant.map.with_index { |value, index| value * factors.fetch(@hosts.fetch(index)) }
      end

      #: () -> Hash[String?, Float]
      def factors_by_host
        indexes = indexes_by_host
        magnitudes = indexes.transform_values { |host_indexes| magnitude_of(host_indexes) }
        home_host = indexes.keys.max_by { |host| indexes.fetch(host).size }
        home = magnitudes.fetch(home_host)
        magnitudes.transform_values { |magnitude| (home.positive? && magnitude.positive?) ? home / magnitude : 1.0 }
      end

      # Scaled by the baseline alone, a difference would lean upwards where the baseline is low by chance.
      #: (Array[Integer]) -> Float
      def magnitude_of(indexes)
        values = indexes.map { |index| baseline.fetch(index) }
        values += indexes.map { |index| variant.fetch(index) } unless logarithmic?
        centre_of(values)
      end
    end
  end
end
