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
        # @rbs @rests: Trials::QuotaRests

        #: (Array[ScriptProcess], Random) -> void
        def initialize(scripts, random)
          @scripts = scripts
          @order = Turns::TurnOrder.new(scripts.size, random)
          @rests = Trials::QuotaRests.new
        end

        #: (Integer) -> Array[PlayedTurns]
        def play(count)
          played = @scripts.map { PlayedTurns.new }
          count.times do
            play_iteration(played.map(&:tally)).each_with_index { |turn, index| played.fetch(index).add(turn) }
          end
          played
        end

        private

        # Gives a turn for each script.
        #: (Array[Trials::Tally]) -> Array[Turn]
        def play_iteration(tallies)
          iterations = @scripts.map { |script| SlicedIteration.new(script) }
          until iterations.all?(&:turn)
            unfinished = @order.next_for("slice").reject { |index| iterations.fetch(index).turn }
            @rests.each_turn("slice", unfinished) do |index|
              tallies.fetch(index).throttling.watch { iterations.fetch(index).advance(Pace::TURN_SECONDS) }
            end
          end
          iterations.filter_map(&:turn)
        end
      end
    end
  end
end
