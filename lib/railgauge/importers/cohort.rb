# frozen_string_literal: true

module Railgauge
  module Importers
    # The runs of Rails Ruby Bench that share some settings, with the figures of its process.rb. To agree with those to the last
    # digit, the arithmetic here is the plainest, in the same order, where Stats would be more exact.
    class Cohort
      REQUEST_PERCENTS = [0, 1, 5, 10, 50, 90, 95, 99, 100].freeze #: Array[Integer]
      THREAD_PERCENTS = [0, 10, 50, 90, 100].freeze #: Array[Integer]

      # By key.
      attr_reader :labels #: Hash[String, String]
      # Sorted once `figures` has been read.
      attr_reader :times #: Array[Float]
      # These three are in the order of the files.
      attr_reader :threads #: Array[Array[Float]]
      attr_reader :throughputs #: Array[Float]
      attr_reader :startups #: Array[Float]

      # @rbs @figures: Hash[String, untyped]?

      #: (Hash[String, String]) -> void
      def initialize(labels)
        @labels = labels
        @times = []
        @threads = []
        @throughputs = []
        @startups = []
      end

      #: (RrbFile) -> void
      def add(run)
        times.concat(run.times)
        threads << run.thread_seconds
        run.throughput(threads.fetch(-1))&.then { |rate| throughputs << rate }
        startups.concat(run.startups)
      end

      # By their names in process_output.json.
      #: () -> Hash[String, untyped]
      def figures
        @figures ||= {
          "data_points" => times.sort!.size, "full_runs" => threads.size, "request_percentiles" => percentiles(times, REQUEST_PERCENTS),
          "run_percentiles" => percentiles(threads.flatten.sort, THREAD_PERCENTS), "throughputs" => throughputs.sort
        }.merge(moments("throughput", throughputs.sort), moments("startup", startups.sort))
      end

      private

      #: (Array[Float], Array[Integer]) -> Hash[String, Float?]
      def percentiles(sorted, percents) = percents.to_h { |percent| [percent.to_s, percentile(sorted, percent)] }

      #: (Array[Float], Integer) -> Float?
      def percentile(sorted, percent)
        whole, part = (percent * 0.01 * (sorted.size - 1)).divmod(1)
        low, high = sorted[whole.to_i, 2] unless sorted.empty?
        (low && high) ? low + (high - low) * part : low
      end

      #: (String, Array[Float]) -> Hash[String, Float?]
      def moments(name, sorted) = {"#{name}_mean" => (total(sorted) / sorted.size if sorted.any?), "#{name}_median" => percentile(sorted, 50), "#{name}_variance" => variance(sorted)}

      # In one pass, with the smallest value taken off.
      #: (Array[Float]) -> Float?
      def variance(sorted)
        return if sorted.size < 2

        shifted = sorted.map { |value| value - sorted.fetch(0) }
        sum = total(shifted)
        (total(shifted.map { |value| value * value }) - sum * sum / sorted.size) / (sorted.size - 1)
      end

      # Array#sum corrects its rounding.
      #: (Array[Float]) -> Float
      def total(values) = values.inject(0.0, :+)
    end
  end
end
