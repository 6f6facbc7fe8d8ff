# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Learns how long a variant must be seen idle before the next may start, since work put off until after a reply
      # can begin late. Waiting costs time on every turn, so it starts at nothing and grows only while work lands in the
      # turns of others.
      class QuietWindow
        STEPS_SECONDS = [0.0, 0.0025, 0.005, 0.01, 0.02].freeze #: Array[Float]
        MOST_SHARE = 0.005 #: Float
        # Puma's own housekeeping stays under this.
        LEAST_SECONDS_PER_TURN = 0.00005 #: Float
        FEWEST_ACTIONS = 20 #: Integer

        # The indexes of the servers that intrude however long the wait.
        attr_reader :intruders #: Array[Integer]

        # @rbs @step: Integer
        # @rbs @totals: Array[Trials::Tally] -- of each server, since the window last grew

        #: () -> void
        def initialize
          @step = 0
          @totals = []
          @intruders = []
        end

        #: () -> Float
        def seconds = intruders.empty? ? STEPS_SECONDS.fetch(@step) : 0.0

        #: () -> bool
        def decided? = intruders.any? || turn_count >= FEWEST_ACTIONS

        # Takes a tally for each server, of turns taken with the present window.
        #: (Array[Trials::Tally]) -> void
        def observe(tallies)
          return if intruders.any?

          @totals = tallies.map { Trials::Tally.new } if @totals.empty?
          tallies.each_with_index { |tally, index| @totals.fetch(index).add(tally) }
          return if turn_count < FEWEST_ACTIONS || @totals.one?

          intruding = @totals.each_index.select { |index| intrudes?(@totals.fetch(index)) }
          widen(intruding) if intruding.any?
        end

        private

        #: (Array[Integer]) -> void
        def widen(intruding)
          @intruders = intruding if @step == STEPS_SECONDS.size - 1
          @step += 1
          @totals = []
        end

        #: () -> Integer
        def turn_count = @totals.empty? ? 0 : @totals.fetch(0).durations.size

        #: (Trials::Tally) -> bool
        def intrudes?(tally)
          harmless_seconds = [tally.wall_seconds * MOST_SHARE, turn_count * LEAST_SECONDS_PER_TURN].max.to_f
          tally.intruding_seconds > harmless_seconds
        end
      end
    end
  end
end
