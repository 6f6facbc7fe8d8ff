# frozen_string_literal: true

module Railgauge
  module Workloads
    # Reads a server's counters on both sides of a timed span, and turns the difference into a trial.
    class Meter
      PER_ACTION = %w[allocations gc_count gc_time cpu_time].freeze #: Array[String]

      # @rbs @server: Server
      # @rbs @before: Hash[String, Float]

      #: (Server) -> void
      def initialize(server)
        @server = server
        @before = read
      end

      # What the counters have gained.
      #: () -> Hash[String, Float]
      def gains = read.slice(*@before.keys).to_h { |name, value| [name, value - @before.fetch(name)] }

      # Takes `gains` apart from the rest, which is slow, so that no server's span includes the reading of another.
      #: (Tally, Hash[String, Float], warmup_seconds: Float) -> Trial
      def trial(tally, gains, warmup_seconds:)
        count = tally.durations.size
        readings = times(tally.durations)
          .merge(gains.slice(*PER_ACTION).transform_values { |total| total / count }, @server.rescan.memory_bytes.transform_values(&:to_f))
        readings["warmup_time"] = warmup_seconds if warmup_seconds.positive?
        Trial.new(
          variant: @server.name, readings:, durations: tally.durations.map { |seconds| seconds.round(7) },
          diagnostics: diagnostics(tally, gains), proofs: @server.prove
        )
      end

      private

      #: () -> Hash[String, Float]
      def read
        workers = @server.ask("counters").map { |answer| answer.except("pid") }
        names = workers.map(&:keys).reduce(:&)
        totals = names.to_h { |name| [name, workers.sum { |counters| counters.fetch(name) }.to_f] }
        cpu = @server.tree.cpu_seconds
        cpu ? totals.merge("cpu_time" => cpu + @server.tree.reaped_cpu_seconds) : totals
      end

      #: (Array[Float]) -> Hash[String, Float]
      def times(durations)
        percentiles = {"p50" => 50, "p90" => 90, "p99" => 99, "max" => 100}
        {"time" => Stats::Descriptive.mean(durations)}.merge(percentiles.transform_values { |percent| Stats::Descriptive.percentile(durations, percent) })
      end

      #: (Tally, Hash[String, Float]) -> Hash[String, Float]
      def diagnostics(tally, gains)
        collections = {"collections" => gains["gc_count"], "major_collections" => gains["major_gc_count"]}.compact
        return collections unless gains.key?("cpu_time")

        collections.merge(
          "deferred_seconds" => tally.deferred_seconds, "intruding_seconds" => tally.intruding_seconds, "restless_turns" => tally.restless_turns.to_f
        )
      end
    end
  end
end
