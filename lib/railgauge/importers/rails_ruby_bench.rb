# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads Rails Ruby Bench's results. A file is a run, of which only a summary is kept.
    class RailsRubyBench < Reader
      # @rbs override
      def tool = Tool.new(name: "Rails Ruby Bench", kind: "app", mode: "throughput")

      # @rbs override
      def recognizes_file? = RrbFile.shape?(@file.json)

      # The tool has no name for a run: Grouping makes one from its labels.
      # @rbs override
      def read
        run = RrbFile.new(@file)
        run.drop_closing_entries
        sorted_times = run.request_seconds.sort!
        readings = run_readings(run).merge(request_readings(sorted_times))
        @file.refuse("this run has neither requests nor start-ups") if readings.empty?

        # Thousands of runs have the same labels, which `-` lets them share.
        labels = run.labels.to_h { |key, value| [-key, -value.strip] }
        setup = Setup.new(ruby: labels["RUBY_DESCRIPTION"], ruby_version: labels["RUBY_VERSION"])
        quantiles = Stats::Descriptive.quantiles(sorted_times)
        user_seconds = run.thread_seconds.map { |seconds| seconds.to_f.round(4) }
        [Observation.new(name: "", labels:, readings:, quantiles:, user_seconds:, setup:)]
      end

      private

      #: (RrbFile) -> Hash[String, Float]
      def run_readings(run)
        startups = run.startup_seconds
        mean_startup = Stats::Descriptive.mean(startups) if startups.any?
        {"throughput" => run.throughput, "startup" => mean_startup}.compact
      end

      #: (Array[Float]) -> Hash[String, Float]
      def request_readings(sorted_times)
        return {} if sorted_times.empty?

        percentiles = Stats::Descriptive.at_each(sorted_times, Metric::SPREAD)
        {"time" => Stats::Descriptive.mean(sorted_times)}.merge(percentiles)
      end
    end
  end
end
