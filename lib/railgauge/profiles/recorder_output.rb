# frozen_string_literal: true

module Railgauge
  module Profiles
    # What one recorder gave for one process. Each recorder fills only its own fields; probe/profiler writes them.
    class RecorderOutput < Value
      defaults(
        seconds: nil, gc_seconds: nil, frames: [], nodes: [], samples: [], allocations: nil, ractor: false,
        clocked: false, full: false, calls: [], notes: [], of_jobs: false, loading: nil, survey: nil
      )

      # What the actions took, with their GC. Nil if the process never started to record.
      attr_reader :seconds #: Float?
      attr_reader :gc_seconds #: Float?
      # The stacks, from a sampler of time or from the allocation profiler.
      attr_reader :frames #: Array[Recorded::Frame]
      attr_reader :nodes #: Array[Recorded::StackNode]
      attr_reader :samples #: Array[Recorded::Sample]
      # Whether samples of time weigh what each thread's own clocks measured. Those of stackprof are only shares.
      attr_reader :clocked #: bool
      # Whether the extension ran out of room.
      attr_reader :full #: bool
      # Only from the allocation profiler.
      attr_reader :allocations #: Recorded::Allocations?
      # Whether a Ractor stopped the allocation profiler.
      attr_reader :ractor #: bool
      attr_reader :calls #: Array[Recorded::CallCount]
      attr_reader :notes #: Array[Recorded::Note]
      attr_reader :loading #: Recorded::Loading?
      attr_reader :survey #: Surveyed::Survey?
      # Whether the process was the worker that ran the actions' jobs.
      attr_reader :of_jobs #: bool

      # From the probe's answer to `recorded`.
      #: (Hash[String, untyped]) -> RecorderOutput
      def self.from_probe(answer)
        allocations = Recorded::Allocations.from_probe(answer) if answer.key?("totals")
        cost_names = allocations ? Recorded::Sample::MEMORY_COSTS : Recorded::Sample::TIME_COSTS
        secrets = System::Masking::Known.secrets
        new(
          seconds: answer["seconds"],
          gc_seconds: answer["gc_seconds"],
          frames: answer["frames"].to_a.map { |row| Recorded::Frame.from_row(row).without(secrets) },
          nodes: answer["nodes"].to_a.each_slice(3).map { |row| Recorded::StackNode.from_row(row) },
          samples: answer["costs"].to_a.map { |node, *values| Recorded::Sample.of(node, cost_names, values) },
          clocked: answer["clocked"] == true,
          full: answer["full"] == true,
          allocations:,
          ractor: answer["ractor"] == true,
          calls: answer["calls"].to_a.map { |row| Recorded::CallCount.from_row(row).without(secrets) },
          notes: answer["notes"].to_a.map { |row| Recorded::Note.from_row(row).without(secrets) },
          loading: answer["loading"]&.then { |fields| Recorded::Loading.from_probe(fields) },
          survey: answer["survey"]&.then { |fields| Surveyed::Survey.from_probe(fields) }
        )
      end

      # A worker that was given no action has recorded nothing.
      #: () -> bool
      def started? = !seconds.nil?
    end
  end
end
