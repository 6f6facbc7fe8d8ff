# frozen_string_literal: true

module Railgauge
  module Importers
    # The runs of Rails Ruby Bench that share some settings, with the figures of its process.rb.
    class Cohort
      REQUEST_PERCENTS = [0, 1, 5, 10, 50, 90, 95, 99, 100].freeze #: Array[Integer]
      THREAD_PERCENTS = [0, 10, 50, 90, 100].freeze #: Array[Integer]

      # By key.
      attr_reader :labels #: Hash[String, String]
      # These three are in the order of the files.
      attr_reader :threads #: Array[Array[Float]]
      attr_reader :throughputs #: Array[Float]
      attr_reader :startups #: Array[Float]

      # @rbs @times: Array[Float]
      # @rbs @times_sorted: bool

      #: (Hash[String, String]) -> void
      def initialize(labels)
        @labels = labels
        @threads = []
        @throughputs = []
        @startups = []
        @times = []
        @times_sorted = true
      end

      #: (RrbFile) -> void
      def add_run(run)
        @times.concat(run.request_seconds)
        @times_sorted = false
        threads << run.thread_seconds
        per_second = run.throughput
        throughputs << per_second if per_second
        startups.concat(run.startup_seconds)
      end

      # Of every request. There may be millions, so they are sorted once, and in place.
      #: () -> Array[Float]
      def sorted_times
        @times.sort! unless @times_sorted
        @times_sorted = true
        @times
      end

      #: () -> Hash[String, Float?]
      def request_percentiles = PlainSample.new(sorted_times).percentiles(REQUEST_PERCENTS)

      #: () -> Hash[String, Float?]
      def thread_percentiles = PlainSample.new(threads.flatten.sort).percentiles(THREAD_PERCENTS)

      #: () -> PlainSample
      def throughput = PlainSample.new(throughputs.sort)

      #: () -> PlainSample
      def startup = PlainSample.new(startups.sort)

      # By their names in process_output.json.
      #: () -> json_object
      def stored_figures
        {
          "data_points" => sorted_times.size,
          "full_runs" => threads.size,
          "request_percentiles" => request_percentiles,
          "run_percentiles" => thread_percentiles,
          "throughputs" => throughput.sorted,
          "throughput_mean" => throughput.mean,
          "throughput_median" => throughput.median,
          "throughput_variance" => throughput.variance,
          "startup_mean" => startup.mean,
          "startup_median" => startup.median,
          "startup_variance" => startup.variance
        }
      end
    end
  end
end
