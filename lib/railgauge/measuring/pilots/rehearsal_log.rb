# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # The blocks of actions that programs have played in a pilot, and what those show of their warm-up.
      class RehearsalLog
        # What one program had done by the end of a block.
        class Entry < Value
          attr_reader :durations #: Array[Float]
          attr_reader :jit_code_bytes #: Integer?
          attr_reader :collections #: Float
        end

        # All actions so far, those of blocks that were passed over too.
        attr_reader :played #: Integer

        # @rbs @programs: Array[_Program]
        # @rbs @entries: Array[Array[Entry]] -- by program, then by block
        # @rbs @played_by_block: Array[Integer]

        #: (Array[_Program]) -> void
        def initialize(programs)
          @programs = programs
          @entries = programs.map { [] } #: Array[Array[Entry]]
          @played_by_block = []
          @played = 0
        end

        # Takes a tally for each program.
        #: (Array[Trials::Tally], actions: Integer) -> void
        def record(tallies, actions:)
          @played += actions
          @played_by_block << played
          @programs.each_with_index do |program, index|
            @entries.fetch(index) << entry_for(program, tallies.fetch(index))
          end
        end

        # Counts a block that was too short to tell anything.
        #: (actions: Integer) -> void
        def pass_over(actions:)
          @played += actions
        end

        #: () -> Integer
        def block_count = @played_by_block.size

        #: () -> bool
        def enough_to_judge? = block_count >= Analysis::Warmup::FEWEST_BLOCKS

        # The actions after which the speed of every program stopped changing. Nil if it has not.
        #: () -> Integer?
        def settled_after
          durations = @entries.map { |entries| entries.map(&:durations) }
          code_bytes = @entries.map { |entries| entries.filter_map(&:jit_code_bytes) }
          blocks = Analysis::Warmup.new(durations, code_bytes:).blocks
          played_in(blocks) if blocks && !drifting?(durations, from_block: [blocks, block_count / 3].max)
        end

        # The workload's own warm-up, or else the one that it was seen to need. Nil if neither is known.
        #: () -> Integer?
        def known_warmup = @programs.fetch(0).slot.workload.warmup || settled_after

        #: () -> Integer
        def warmup = known_warmup || played / 2

        # One program's mean seconds per action in each block.
        #: (Integer, digits: Integer) -> Array[Float]
        def curve(index, digits:)
          @entries.fetch(index).map { |entry| Stats::Descriptive.mean(entry.durations).round(digits).to_f }
        end

        #: (Integer, after_blocks: Integer) -> Float
        def collections_per_action(index, after_blocks:)
          entries = @entries.fetch(index)
          collections = entries.fetch(-1).collections - entries.fetch(after_blocks - 1).collections
          actions = played - played_in(after_blocks)
          collections / [actions, 1].max
        end

        private

        # Whether some program's ratio to the first is on a slow but sure way to another verdict.
        #: (Array[Array[Array[Float]]], from_block: Integer) -> bool
        def drifting?(durations, from_block:)
          baseline, *others = durations.map { |blocks| Analysis::Spans::Course.of(blocks.drop(from_block).flatten) }
          return false unless baseline

          others.compact.any? do |course|
            ratio = Math.exp(Stats::Descriptive.mean(course.over(baseline).typical))
            stake = Analysis::Spans::Stake.new(ratio:, margin: Experiment.default_of(:margin))
            Analysis::Spans::Drift.of([[baseline, course]])&.overturns?(stake)
          end
        end

        #: (_Program, Trials::Tally) -> Entry
        def entry_for(program, tally)
          probe = program.probe
          code_bytes = [probe, program.jobs&.worker&.probe].compact.filter_map(&:jit_code_bytes)
          jit_code_bytes = code_bytes.sum if code_bytes.any?
          Entry.new(durations: tally.durations, jit_code_bytes:, collections: probe.counters.gc_count.to_f)
        end

        #: (Integer) -> Integer
        def played_in(blocks) = @played_by_block.fetch(blocks - 1)
      end
    end
  end
end
