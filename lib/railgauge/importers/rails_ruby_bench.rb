# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads Rails Ruby Bench's results. A file is a run, of which only a summary is kept.
    module RailsRubyBench
      TOOL = "Rails Ruby Bench" #: String
      KIND = "app" #: String

      #: (untyped) -> bool
      def self.match?(data) = RrbFile.match?(data)

      #: (InputFile) -> Array[Observation]
      def self.read(file)
        run = RrbFile.new(file).tap(&:drop_closing_entries)
        sorted = run.times.sort!
        threads = run.thread_seconds
        startups = run.startups
        readings = {"throughput" => run.throughput(threads), "startup" => (Stats::Descriptive.mean(startups) if startups.any?)}.compact.merge(latencies(sorted))
        file.refuse("this run has neither requests nor start-ups") if readings.empty?
        labels = run.labels.to_h { |key, value| [-key, -value.to_s.strip] }
        setup = {"ruby" => labels["RUBY_DESCRIPTION"], "ruby_version" => labels["RUBY_VERSION"]}.compact
        [Observation.new(name: "", labels:, readings:, quantiles: Stats::Descriptive.quantiles(sorted), user_seconds: threads.map { |seconds| seconds.to_f.round(4).to_f }, setup:)]
      end

      #: (Array[Float]) -> Hash[String, Float]
      def self.latencies(sorted)
        sorted.empty? ? {} : {"time" => Stats::Descriptive.mean(sorted)}.merge(Metric::PERCENTILES.transform_values { |percent| Stats::Descriptive.at(sorted, percent).to_f })
      end
      private_class_method :latencies
    end
  end
end
