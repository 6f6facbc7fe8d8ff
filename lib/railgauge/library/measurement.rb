# frozen_string_literal: true

module Railgauge
  module Library
    # What one run of a block costs. It is all from one process, so it describes, and gives no verdict.
    class Measurement < Value
      RUNS = 3..1000 #: Range[Integer]

      attr_reader :runs #: Integer
      # The mean, in seconds.
      attr_reader :time #: Float
      # The standard deviation between runs. Nil for one run.
      attr_reader :spread #: Float?
      # Nil where the allocation profiler cannot be had.
      attr_reader :bytes #: Integer?
      attr_reader :objects #: Integer?
      attr_reader :gc_count #: Float
      attr_reader :gc_time #: Float

      # The block runs once to warm up, then for about a second unless `runs` is given,
      # and once more for its allocations.
      #: (runs: Integer?) { () -> void } -> Measurement
      def self.of(runs:, &block)
        raise ArgumentError, "runs must be 1 or more" unless runs.nil? || runs.positive?

        runs_in_a_second = Stopwatch.warm_up(RUNS, &block)
        timing = timed(runs || runs_in_a_second, &block)
        counts = Usage.of(&block).counts
        timing.with(bytes: counts[:bytes], objects: counts[:objects])
      end

      # All but the allocations, whose counting would slow the runs.
      #: (Integer) { () -> void } -> Measurement
      def self.timed(runs, &block)
        gc_count_before = GC.count
        gc_seconds_before = Stopwatch.gc_seconds
        times = Array.new(runs) { Stopwatch.seconds(&block) }
        gc_count = (GC.count - gc_count_before).fdiv(runs)
        gc_time = (Stopwatch.gc_seconds - gc_seconds_before) / runs

        spread = Stats::Descriptive.stddev(times) if runs > 1
        new(runs:, time: Stats::Descriptive.mean(times), spread:, gc_count:, gc_time:, bytes: nil, objects: nil)
      end
      private_class_method :timed

      #: () -> String
      def to_s = [time_text, *allocation_texts, *gc_texts].join(" · ")

      private

      #: () -> String
      def time_text
        deviation = spread
        plus_or_minus = " ± #{quantity(deviation, "s")}" if deviation
        "#{quantity(time, "s")}#{plus_or_minus} over #{Reports::Numbers.count(runs, "run")}"
      end

      #: () -> Array[String]
      def allocation_texts
        texts = [] #: Array[String]
        texts << quantity(bytes.to_f, "B") if bytes
        texts << Reports::Numbers.count(objects.to_i, "object") if objects
        texts
      end

      #: () -> Array[String]
      def gc_texts = ["#{quantity(gc_count, "count")} GC runs", "#{quantity(gc_time, "s")} of GC"]

      #: (Float, String) -> String
      def quantity(value, unit) = Reports::Numbers.quantity(value, unit)
    end
  end
end
