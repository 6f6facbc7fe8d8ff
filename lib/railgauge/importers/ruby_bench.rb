# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads the output_NNN.json of ruby-bench.
    # All iterations of a benchmark under one Ruby are one process, and so one run.
    # Each count of Ractors does other work, and so is a workload of its own.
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
          benchmarks.entries.flat_map { |workload, result| observations_of(result, name:, workload:) }
        end
      end

      private

      #: () -> JsonPart
      def rubies = @file.json["raw_data"]

      #: (JsonPart, name: String, workload: String) -> Array[Observation]
      def observations_of(result, name:, workload:)
        setup = setup_of(result)
        labels = {"executable" => name, "RUBY_DESCRIPTION" => setup.ruby}.compact
        blank = Observation.new(name:, workload:, readings: {}, setup:, labels:)
        return by_ractor_count(blank, result) if result["bench_by_ractors"].entries.any?

        # Older versions kept the times alone.
        [measured(blank, result.object? ? result["bench"] : result, process: result)]
      end

      # A count has memory readings only if it had a process of its own.
      #: (Observation, JsonPart) -> Array[Observation]
      def by_ractor_count(blank, result)
        result["bench_by_ractors"].entries.map do |count, list|
          workload = "#{blank.workload} (#{count} #{(count == "1") ? "Ractor" : "Ractors"})"
          measured(blank.with(workload:), list, process: result["results_by_ractors"][count])
        end
      end

      #: (Observation, JsonPart, process: JsonPart) -> Observation
      def measured(blank, list, process:)
        times = @file.seconds(list, label: "bench of #{blank.workload}")
        @file.refuse("#{blank.workload} has no timed iteration under #{blank.name}") if times.empty?

        readings = {"time" => Stats::Descriptive.mean(times)}.merge(memory_readings(process))
        blank.with(readings:, quantiles: Stats::Descriptive.quantiles(times.sort))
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
