# frozen_string_literal: true

module Railgauge
  module Importers
    # The runs of each variant on each workload, and the settings in which the runs of one such pool differ.
    class Pools
      # These differ between runs that are alike.
      INCIDENTAL = /\A(file|folder|out_dir|out_file|port_num|ec2 instance id|.* git status)\z/ #: Regexp
      MAX_KEYS_SHOWN = 6 #: Integer
      # As a log ratio. A smaller bias is well within any usual margin.
      LEAST_BIAS = 0.01 #: Float

      # @rbs @pools: Array[Array[Observation]]
      # @rbs @mixed_keys: Array[String]

      # The observations are named after their variants.
      #: (Array[Observation]) -> void
      def initialize(observations)
        @pools = observations.group_by { |run| [run.workload, run.name] }.values
        @mixed_keys = @pools.flat_map { |pool| differing_keys(pool) }.uniq.grep_v(INCIDENTAL)
      end

      # The settings of which every variant has had the same several values, as in a scan of two parameters.
      #: () -> Array[String]
      def crossed_keys
        @mixed_keys.select do |key|
          by_workload.all? { |pools| pools.uniq { |pool| shares_of(pool, key).keys.sort }.one? }
        end
      end

      #: () -> Array[Caveat]
      def caveats
        return [] if @mixed_keys.empty?

        undermining = by_workload.filter_map { |pools| uneven_mix(pools) }
        return undermining if undermining.any?

        message = "Runs of one variant differ in #{list(@mixed_keys)}. If that matters, name it with --by."
        [Caveat.new(code: "mixed_cohort", message:)]
      end

      private

      #: () -> Array[Array[Array[Observation]]]
      def by_workload = @pools.group_by { |pool| pool.fetch(0).workload }.values

      #: (Array[String]) -> String
      def list(keys) = keys.first(MAX_KEYS_SHOWN).join(", ")

      #: (Array[Observation]) -> Array[String]
      def differing_keys(pool)
        keys = pool.flat_map { |run| run.labels.keys }.uniq
        keys.select { |key| pool.uniq { |run| run.labels[key] }.size > 1 }
      end

      # For the pools of one workload, if the mix of a setting could account for half of a difference between them.
      #: (Array[Array[Observation]]) -> Caveat?
      def uneven_mix(pools)
        means = pools.filter_map { |pool| mean_log_of(pool) }.sort
        nearest = means.each_cons(2).map { |pair| pair.fetch(1) - pair.fetch(0) }.min
        return unless nearest

        keys = @mixed_keys.select { |key| bias_from(key, pools) > [nearest / 2, LEAST_BIAS].max.to_f }
        return if keys.empty?

        clause = "the variants have unlike mixes of #{list(keys)}"
        message = "Runs of one variant differ in #{list(keys)}, which moves the readings, and the variants have " \
          "unlike mixes of it. Name it with --by, or import only runs that agree in it."
        workload = pools.fetch(0).fetch(0).workload
        Caveat.new(code: "mixed_cohort", message:, clause:, undermines: true, workload:)
      end

      # How far a setting moves the readings within a variant, times how far the variants' mixes of it differ.
      #: (String, Array[Array[Observation]]) -> Float
      def bias_from(key, pools)
        effect = pools.map { |pool| effect_of(key, pool) }.max.to_f
        return 0.0 if effect.zero?

        mixes = pools.map { |pool| shares_of(pool, key) }
        values = mixes.flat_map(&:keys).uniq
        gaps = values.map { |value| spread_of(mixes.map { |shares| shares.fetch(value, 0.0) }) }
        effect * gaps.max.to_f
      end

      # A label that is new in every run, such as a date, is no setting.
      #: (String, Array[Observation]) -> Float
      def effect_of(key, pool)
        groups = pool.group_by { |run| run.labels[key] }.values
        return 0.0 if groups.all?(&:one?)

        spread_of(groups.filter_map { |runs| mean_log_of(runs) })
      end

      #: (Array[Observation], String) -> Hash[String, Float]
      def shares_of(pool, key)
        counts = pool.map { |run| run.labels[key].to_s }.tally
        counts.transform_values { |count| count.fdiv(pool.size) }
      end

      # A reader puts its main metric first.
      #: (Array[Observation]) -> Float?
      def mean_log_of(runs)
        readings = runs.map { |run| run.readings.values.fetch(0) }.select(&:positive?)
        Math.log(Stats::Descriptive.geometric_mean(readings)) if readings.any?
      end

      #: (Array[Float]) -> Float
      def spread_of(numbers) = numbers.max.to_f - numbers.min.to_f
    end
  end
end
