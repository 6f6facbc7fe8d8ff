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

      # The block runs once to warm up, then for about a second unless `runs` is given, and once more for its allocations.
      #: (runs: Integer?) { () -> void } -> Measurement
      def self.of(runs:, &block)
        raise ArgumentError, "runs must be 1 or more" unless runs.nil? || runs.positive?

        count = Stopwatch.runs_in(1.0, RUNS, &block).then { |usual| runs || usual }
        collections, gc_seconds = GC.count, Stopwatch.gc_seconds
        times = Array.new(count) { Stopwatch.seconds(&block) }
        collecting = {gc_count: (GC.count - collections).fdiv(count), gc_time: (Stopwatch.gc_seconds - gc_seconds) / count}
        new(runs: count, time: Stats::Descriptive.mean(times), spread: (Stats::Descriptive.stddev(times) if count > 1), **collecting, bytes: nil, objects: nil, **Usage.of(&block).counts.slice(:bytes, :objects))
      end

      #: () -> String
      def to_s
        show = ->(value, unit) { Reports::Numbers.quantity(value.to_f, unit) }
        [
          "#{show.call(time, "s")}#{spread&.then { |seconds| " ± #{show.call(seconds, "s")}" }} over #{Reports::Numbers.count(runs, "run")}", bytes && show.call(bytes, "B"),
          objects&.then { |count| Reports::Numbers.count(count, "object") }, "#{show.call(gc_count, "count")} GC runs", "#{show.call(gc_time, "s")} of GC"
        ].compact.join(" · ")
      end
    end
  end
end
