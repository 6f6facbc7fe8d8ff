# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads the output_NNN.json of ruby-bench.
    # All iterations of a benchmark under one Ruby are one process, and so one run.
    class RubyBench < Reader
      # Its keys, by our metrics.
      MEMORY_KEYS = {"rss" => "rss", "peak_rss" => "maxrss"}.freeze #: Hash[String, String]

      # @rbs override
      def tool = Tool.new(name: "ruby-bench", kind: "script")

      # @rbs override
      def recognizes_file? = rubies.object? && rubies.entries.values.all?(&:object?)

      # @rbs override
      def read
        rubies.entries.flat_map do |name, benchmarks|
          benchmarks.entries.map { |workload, result| observation_of(result, name:, workload:) }
        end
      end

      private

      #: () -> JsonPart
      def rubies = @file.json["raw_data"]

      #: (JsonPart, name: String, workload: String) -> Observation
      def observation_of(result, name:, workload:)
        # Older versions kept the times alone.
        list = result.object? ? result["bench"] : result
        times = @file.seconds(list, label: "bench of #{workload}")
        @file.refuse("#{workload} has no timed iteration under #{name}") if times.empty?

        readings = {"time" => Stats::Descriptive.mean(times)}.merge(memory_readings(result))
        quantiles = Stats::Descriptive.quantiles(times.sort)
        Observation.new(name:, workload:, readings:, quantiles:, setup: setup_of(result))
      end

      #: (JsonPart) -> Hash[String, Float]
      def memory_readings(result)
        bytes = MEMORY_KEYS.transform_values { |key| result[key].finite_number.to_f }
        bytes.select { |_, size| size.positive? }
      end

      #: (JsonPart) -> Setup
      def setup_of(result)
        description = result["RUBY_DESCRIPTION"]
        description.null? ? Setup.new : Setup.new(ruby: description.to_s)
      end
    end
  end
end
