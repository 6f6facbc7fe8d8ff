# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Plays on after a rehearsal, where variants differ in their GC's settings, until each has shown how often it
      # collects. A setting that only puts collections off looks like a gain in any span that is shorter than their
      # period.
      class GcWatch
        # These three are for each variant.
        STEP_SECONDS = 0.04 #: Float
        MOST_SECONDS = 20.0 #: Float
        # How long to wait for a first major GC on any side: until one would be a hundredth of the time, within this
        # range.
        WAIT_SECONDS = 2.0..10.0 #: Range[Float]
        SLIGHT_SHARE = 0.01 #: Float
        # A program that does not collect must not fill the machine.
        MOST_GROWTH_BYTES = 512 * 1024 * 1024 #: Integer

        # @rbs @programs: Array[_Program]
        # @rbs @step: Integer
        # @rbs @most_seconds: Float
        # @rbs @seconds: Float -- so far, for each variant
        # @rbs @rhythms: Array[GcRhythm]
        # @rbs @process_counts: Array[Integer]

        # `turn_seconds` is what an action takes.
        #: (Array[_Program], turn_seconds: Float, allowance: Trials::Allowance) -> void
        def initialize(programs, turn_seconds:, allowance:)
          @programs = programs
          @step = (STEP_SECONDS / turn_seconds).ceil
          @most_seconds = allowance.for_pilot(MOST_SECONDS)
          @seconds = 0.0
          @rhythms = []
          @process_counts = programs.map { |program| program.prove.size }
        end

        # Yields counts of actions for all programs to play, and gives a rhythm for each. They have played `from_age` so
        # far.
        #: (from_age: Integer) { (Integer) -> void } -> Array[GcRhythm]
        def call(from_age:)
          @rhythms = @programs.map do |program|
            GcRhythm.new(from_age:, major_seconds: Trials::FullCollection.time(program))
          end
          at_start = @programs.map { |program| program.probe.counters }
          most_bytes = resident_bytes + room_bytes
          started_at = System::Clock.now
          1.step do |steps|
            yield @step
            @seconds = (System::Clock.now - started_at) / @programs.size
            count_collections(at_start, age: steps * @step)
            break if enough? || resident_bytes > most_bytes
          end
          @rhythms.map { |rhythm| rhythm.with(watched_long: waited_long?) }
        end

        private

        # Workers share the actions, so a program has collected once when each of its processes has.
        #: (Array[ProbeClient::Counters], age: Integer) -> void
        def count_collections(at_start, age:)
          @rhythms = @rhythms.map.with_index do |rhythm, index|
            now = @programs.fetch(index).probe.counters
            growth = ProbeClient::Totals.growth(from: at_start.fetch(index).by_metric, to: now.by_metric)
            any, major = %w[gc_count major_gc_count].map { |name| growth[name].to_i / @process_counts.fetch(index) }
            rhythm.with(any: rhythm.any.counted(any.to_i, age:), major: rhythm.major.counted(major.to_i, age:))
          end
        end

        #: () -> bool
        def enough?
          return true if @seconds >= @most_seconds
          return false if @rhythms.map { |rhythm| rhythm.any.seen? }.uniq.size > 1
          return waited_long? if @rhythms.none? { |rhythm| rhythm.major.seen? }

          @rhythms.all? { |rhythm| rhythm.major.steady?(step: @step) } || majors_slight?
        end

        #: () -> bool
        def waited_long? = @seconds >= (@rhythms.map(&:major_seconds).max.to_f / SLIGHT_SHARE).clamp(WAIT_SECONDS)

        # Whether major collections are so small a part of every variant's time that their period cannot matter.
        #: () -> bool
        def majors_slight?
          return false unless waited_long?

          @rhythms.all? { |rhythm| rhythm.major_seconds * (rhythm.major.ages.size + 1) < @seconds * SLIGHT_SHARE }
        end

        #: () -> Integer
        def resident_bytes = @programs.sum { |program| program.process_tree.resident_bytes.to_i }

        #: () -> Integer
        def room_bytes = [MOST_GROWTH_BYTES, System::Host.available_memory_bytes&.div(4)].compact.min.to_i
      end
    end
  end
end
