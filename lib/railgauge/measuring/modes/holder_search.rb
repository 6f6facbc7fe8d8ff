# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # Finds what holds a program's growing memory. It has the heap walked after spans of actions that double, since a
      # cache fills in the end and a leak does not.
      class HolderSearch
        FEWEST_ACTIONS = 50 #: Integer
        FEWEST_SPANS = 2 #: Integer
        MOST_SPANS = 8 #: Integer
        # Less in a span may be what its last actions left by chance.
        LEAST_BYTES = 256.0 #: Float
        # An Array that gains a number in every other action has this much.
        LEAST_RATE = 4.0 #: Float
        # Of the rate in the span before. A cache that is nearly full keeps less.
        LEAST_SHARE_OF_PACE = 0.6 #: Float
        MOST_HOLDERS = 10 #: Integer

        # @rbs @probes: Array[ProbeClient::Questions]
        # @rbs @play: ^(Integer) -> void

        # The block plays so many actions.
        #: (_Program) { (Integer) -> void } -> void
        def initialize(program, &play)
          @probes = [program.probe, program.jobs&.worker&.probe].compact
          @play = play
        end

        # The largest first. The first span has about that many actions. While any grows, more follow for about so long.
        #: (Integer, lengthening_seconds: Float) -> Array[Holder]
        def call(actions, lengthening_seconds:)
          @probes.each(&:holders)
          counts = Array.new(MOST_SPANS) { |index| [actions, FEWEST_ACTIONS].max.to_i << index }
          spans = counts.first(FEWEST_SPANS).map { |count| gains_in(count) }
          deadline = System::Clock.now + lengthening_seconds
          counts.drop(FEWEST_SPANS).each do |count|
            break if steady(spans).empty? || System::Clock.now >= deadline || too_much?(spans, count)

            spans << gains_in(count)
          end
          steady(spans).max_by(MOST_HOLDERS, &:bytes)
        end

        private

        # For each action, over all processes.
        #: (Integer) -> Array[Holder]
        def gains_in(count)
          Trials::FreeMemory.check
          @play.call(count)
          holders = @probes.flat_map(&:holders).group_by(&:path).map do |path, alike|
            Holder.new(path:, bytes: alike.sum(0.0, &:bytes) / count, objects: alike.sum(0.0, &:objects) / count)
          end
          holders.select { |holder| holder.bytes >= LEAST_RATE && holder.bytes * count >= LEAST_BYTES }
        end

        #: (Array[Array[Holder]]) -> Array[Holder]
        def steady(spans)
          earlier = spans.fetch(-2).to_h { |holder| [holder.path, holder.bytes] }
          spans.fetch(-1).select do |holder|
            holder.bytes >= earlier.fetch(holder.path, Float::INFINITY) * LEAST_SHARE_OF_PACE
          end
        end

        #: (Array[Array[Holder]], Integer) -> bool
        def too_much?(spans, count) = spans.fetch(-1).sum(0.0, &:bytes) * count * 2 > MemoryCheck::MOST_LEAKED_BYTES
      end
    end
  end
end
