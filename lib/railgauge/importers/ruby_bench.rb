# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads the output_NNN.json of ruby-bench. All iterations of a benchmark under one Ruby are one process, and so one run.
    module RubyBench
      TOOL = "ruby-bench" #: String
      KIND = "script" #: String

      #: (untyped) -> bool
      def self.match?(data) = data.is_a?(Hash) && data["raw_data"].is_a?(Hash) && data["raw_data"].values.all?(Hash)

      #: (InputFile) -> Array[Observation]
      def self.read(file)
        file.data["raw_data"].flat_map do |name, benchmarks|
          # Older versions kept the times alone.
          benchmarks.map { |workload, result| observation(file, name, workload, result.is_a?(Hash) ? result : {"bench" => result}) }
        end
      end

      #: (InputFile, String, String, Hash[String, untyped]) -> Observation
      def self.observation(file, name, workload, result)
        times = file.seconds(result["bench"], "bench of #{workload}")
        file.refuse("#{workload} has no timed iteration under #{name}") if times.empty?
        memory = {"rss" => result["rss"], "peak_rss" => result["maxrss"]}.select { |_, bytes| bytes.is_a?(Integer) && bytes.positive? }.transform_values(&:to_f)
        Observation.new(
          name:, workload:, readings: {"time" => Stats::Descriptive.mean(times)}.merge(memory), quantiles: Stats::Descriptive.quantiles(times.sort),
          setup: result["RUBY_DESCRIPTION"]&.then { |ruby| {"ruby" => ruby.to_s} }
        )
      end
      private_class_method :observation
    end
  end
end
