# frozen_string_literal: true

module Railgauge
  module Importers
    # All the imported runs of one workload, laid out as Railgauge stores its own.
    class WorkloadRuns
      # The first of these that was read is the primary metric.
      PREFERRED_METRICS = %w[throughput time startup].freeze #: Array[String]

      attr_reader :name #: String

      # @rbs @by_variant: Hash[String, Array[Observation]]

      #: (String, Array[Observation]) -> void
      def initialize(name, observations)
        @name = name
        @by_variant = observations.group_by(&:name)
      end

      #: () -> Integer
      def round_count = @by_variant.values.map(&:size).max.to_i

      # These are only rows: the Nth run of every variant, which were not measured together.
      #: () -> Array[Round]
      def rounds
        Array.new(round_count) do |index|
          trials = @by_variant.values.filter_map { |runs| runs.at(index)&.to_trial }
          Round.new(workload: name, number: index + 1, trials:)
        end
      end

      # It holds only what is known of each variant's set-up.
      #: () -> Pilot
      def pilot
        setups = @by_variant.transform_values { |runs| runs.fetch(0).setup.to_stored }
        known = setups.reject { |_, setup| setup.empty? }
        Pilot.new(workload: name, schedule: "isolated", actions: 0, warmup: 0, setups: known)
      end

      #: () -> Array[String]
      def primary
        metrics = @by_variant.values.flatten.flat_map { |run| run.readings.keys }.uniq
        preferred = PREFERRED_METRICS & metrics
        (preferred.empty? ? metrics : preferred).first(1)
      end

      #: () -> Array[String]
      def variants_with_one_run = @by_variant.select { |_, runs| runs.one? }.keys
    end
  end
end
