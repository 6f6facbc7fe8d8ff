# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Learns how long a variant must be seen idle before the next may start, since work put off until after a reply can
      # begin late. Waiting costs time on every turn, so it starts at nothing and grows only while work lands in other turns.
      class QuietWindow
        STEPS_SECONDS = [0.0, 0.0025, 0.005, 0.01, 0.02].freeze #: Array[Float]
        MOST_SHARE = 0.005 #: Float
        # Puma's own housekeeping stays under this.
        LEAST_SECONDS_PER_TURN = 0.00005 #: Float
        FEWEST_ACTIONS = 20 #: Integer

        # The indexes of the servers that intrude however long the wait.
        attr_reader :intruders #: Array[Integer]

        # @rbs @step: Integer
        # @rbs @seen: Array[Trials::Tally]

        #: () -> void
        def initialize
          @step = 0
          @seen = []
          @intruders = []
        end

        #: () -> Float
        def seconds = intruders.empty? ? STEPS_SECONDS.fetch(@step) : 0.0

        #: () -> bool
        def decided? = !intruders.empty? || turns >= FEWEST_ACTIONS

        # A tally for each server, of turns taken with the present window.
        #: (Array[Trials::Tally]) -> void
        def observe(tallies)
          return unless intruders.empty?

          tallies.each_with_index { |tally, index| (@seen[index] ||= Trials::Tally.new).add(tally) }
          found = @seen.each_index.select { |index| intrudes?(@seen.fetch(index)) }
          return if turns < FEWEST_ACTIONS || found.empty? || @seen.one?

          @intruders = found if @step == STEPS_SECONDS.size - 1
          @step += 1
          @seen = []
        end

        private

        #: () -> Integer
        def turns = @seen.first&.durations&.size || 0

        #: (Trials::Tally) -> bool
        def intrudes?(tally) = tally.intruding_seconds > tally.wall_seconds * MOST_SHARE && tally.intruding_seconds > turns * LEAST_SECONDS_PER_TURN
      end
    end
  end
end
