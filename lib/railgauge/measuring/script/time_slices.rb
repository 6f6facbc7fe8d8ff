# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Lockstep within long iterations: all scripts begin one, and then run in turns of a few milliseconds while the others are stopped.
      # The machine drifts by 15% between two whole iterations of 0.1 s, and hardly at all between such slices.
      class TimeSlices
        # @rbs @scripts: Array[ScriptProcess]
        # @rbs @order: Turns::TurnOrder

        #: (Array[ScriptProcess], Random) -> void
        def initialize(scripts, random)
          @scripts = scripts
          @order = Turns::TurnOrder.new(scripts.size, random)
        end

        # As Pace#play.
        #: (Integer) -> Array[[Trials::Tally, Array[Turn]]]
        def play(count)
          iterations = Array.new(count) { iteration }
          @scripts.each_index.map do |index|
            turns = iterations.map { |each| each.fetch(index) }
            [Trials::Tally.new.tap { |tally| tally.durations.concat(turns.flat_map(&:durations)) }, turns]
          end
        end

        private

        #: () -> Array[Turn]
        def iteration
          all = @scripts.map { |script| SlicedIteration.new(script) }
          @order.next_for("slice").map { |index| all.fetch(index) }.reject(&:turn).each { |each| each.advance(Pace::TURN_SECONDS) } until all.all?(&:turn)
          all.filter_map(&:turn)
        end
      end
    end
  end
end
