# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Lockstep within long iterations: all scripts begin one, and then run in turns of a few milliseconds while the
      # others are stopped. The machine drifts by 15% between two whole iterations of 0.1 s, and hardly at all between
      # such slices.
      class TimeSlices
        # @rbs @scripts: Array[ScriptProcess]
        # @rbs @order: Turns::TurnOrder

        #: (Array[ScriptProcess], Random) -> void
        def initialize(scripts, random)
          @scripts = scripts
          @order = Turns::TurnOrder.new(scripts.size, random)
        end

        #: (Integer) -> Array[PlayedTurns]
        def play(count)
          played = @scripts.map { PlayedTurns.new }
          count.times do
            play_iteration.each_with_index { |turn, index| played.fetch(index).add(turn) }
          end
          played
        end

        private

        # Gives a turn for each script.
        #: () -> Array[Turn]
        def play_iteration
          iterations = @scripts.map { |script| SlicedIteration.new(script) }
          until iterations.all?(&:turn)
            in_order = @order.next_for("slice").map { |index| iterations.fetch(index) }
            in_order.reject(&:turn).each { |iteration| iteration.advance(Pace::TURN_SECONDS) }
          end
          iterations.filter_map(&:turn)
        end
      end
    end
  end
end
