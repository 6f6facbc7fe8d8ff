# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # The blocks of actions that programs have played in a pilot, and what those show of their warm-up.
      class RehearsalLog
        # A ratio that is in doubt is watched for up to this many usual spans.
        MOST_WATCHED_SPANS = 3 #: Integer

        # What one program had done by the end of a block.
        class Entry < Value
          attr_reader :durations #: Array[Float]
          attr_reader :jit_code_bytes #: Integer?
          attr_reader :collections #: Float
          attr_reader :gc_seconds #: Float?
        end

        # All actions so far, those of blocks that were passed over too.
        attr_reader :played #: Integer

        # @rbs @programs: Array[_Program]
        # @rbs @entries: Array[Array[Entry]] -- by program, then by block
        # @rbs @played_by_block: Array[Integer]
        # @rbs @seconds_by_age: Array[Hash[Integer, Float]] -- by program
        # @rbs @settled_by_age: Hash[Integer, Integer?] -- since working it out reads every action

        #: (Array[_Program]) -> void
        def initialize(programs)
          @programs = programs
          @entries = programs.map { [] } #: Array[Array[Entry]]
          @played_by_block = []
          @seconds_by_age = programs.map { {} } #: Array[Hash[Integer, Float]]
          @settled_by_age = {}
          @played = 0
        end

        # Takes a tally for each program.
        #: (Array[Trials::Tally], actions: Integer) -> void
        def record(tallies, actions:)
          pass_over(tallies, actions:)
          @played_by_block << played
          @programs.each_with_index do |program, index|
            @entries.fetch(index) << entry_for(program, tallies.fetch(index))
          end
        end

        # Counts a block that was too short to tell anything.
        #: (Array[Trials::Tally], actions: Integer) -> void
        def pass_over(tallies, actions:)
          @seconds_by_age.each_with_index do |seconds, index|
            spent = Stats::Descriptive.mean(tallies.fetch(index).durations) * actions
            seconds[played + actions] = seconds.fetch(played, 0.0) + spent
          end
          @played += actions
        end

        #: () -> Integer
        def block_count = @played_by_block.size

        #: () -> bool
        def enough_to_judge? = block_count >= Analysis::Warmup::FEWEST_BLOCKS

        # The actions after which the speed of every program stopped changing. Nil if it has not.
        #: () -> Integer?
        def settled_after = @settled_by_age.fetch(played) { @settled_by_age[played] = find_settling }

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

        #: (Integer) -> Hash[Integer, Float]
        def seconds_by_age(index) = @seconds_by_age.fetch(index).dup

        # The mean of one program's collections, those of its boot included.
        #: (Integer) -> Float?
        def collection_seconds(index)
          last = @entries.fetch(index).fetch(-1)
          seconds = last.gc_seconds
          seconds / last.collections if seconds&.positive? && last.collections.positive?
        end

        # Whether no program's ratio to the first is in doubt of changing with age. `usual` is the actions of a span.
        #: (usual: Float) -> bool
        def steady?(usual:) = warm_contrasts.all? { |contrast| contrast.steady?(usual:) }

        # Whether more blocks would tell that.
        #: (usual: Float) -> bool
        def worth_watching?(usual:) = played - warmup < MOST_WATCHED_SPANS * usual && !steady?(usual:)

        # The timed actions after which a round reads every such ratio well enough. Nil unless all were steady.
        #: (usual: Float) -> Float?
        def enough_actions(usual:)
          contrasts = warm_contrasts
          return unless contrasts.all? { |contrast| contrast.steady?(usual:) }

          contrasts.map { |contrast| contrast.enough_actions(ranked: contrasts.size > 1) }.max
        end

        #: (Integer, after_blocks: Integer) -> Float
        def collections_per_action(index, after_blocks:)
          entries = @entries.fetch(index)
          collections = entries.fetch(-1).collections - entries.fetch(after_blocks - 1).collections
          actions = played - played_in(after_blocks)
          collections / [actions, 1].max
        end

        private

        #: () -> Integer?
        def find_settling
          durations = @entries.map { |entries| entries.map(&:durations) }
          code_bytes = @entries.map { |entries| entries.filter_map(&:jit_code_bytes) }
          blocks = Analysis::Warmup.new(durations, code_bytes:).blocks
          played_in(blocks) if blocks && contrasts_after([blocks, block_count / 3].max).none?(&:drifting?)
        end

        #: () -> Array[Contrast]
        def warm_contrasts
          blocks = @played_by_block.index(settled_after || 0)
          blocks ? contrasts_after(blocks + 1) : []
        end

        # One for each program but the first, or none if the later blocks hold too few actions.
        #: (Integer) -> Array[Contrast]
        def contrasts_after(blocks)
          courses = @entries.map { |entries| Analysis::Spans::Course.of(entries.drop(blocks).flat_map(&:durations)) }
          baseline, *others = courses.compact
          return [] unless baseline

          others.map { |course| Contrast.new(baseline, course, actions: played - played_in(blocks)) }
        end

        #: (_Program, Trials::Tally) -> Entry
        def entry_for(program, tally)
          probe = program.probe
          code_bytes = [probe, program.jobs&.worker&.probe].compact.filter_map(&:jit_code_bytes)
          jit_code_bytes = code_bytes.sum if code_bytes.any?
          counters = probe.counters
          collections = counters.gc_count.to_f
          Entry.new(durations: tally.durations, jit_code_bytes:, collections:, gc_seconds: counters.gc_time)
        end

        #: (Integer) -> Integer
        def played_in(blocks) = @played_by_block.fetch(blocks - 1)
      end
    end
  end
end
