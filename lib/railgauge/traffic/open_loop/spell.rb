# frozen_string_literal: true

module Railgauge
  module Traffic
    module OpenLoop
      # One stretch of Poisson arrivals, and the rule for its end. Times are in seconds from its start.
      #
      # It ends only at a moment when nothing is queued. Such arrivals have no memory, so spells in a row meet the same
      # queues as one unbroken load. Spells of a fixed length would each be spared the queue of the last.
      class Spell
        FEWEST_FOR_RATE = 50 #: Integer

        # What a spell is to be.
        class Terms < Value
          # Actions a second.
          attr_reader :rate #: Float
          attr_reader :least_seconds #: Float
          # A queue that does not empty for this long is growing.
          attr_reader :patient_seconds #: Float
          # As many actions are under way at this rate when none has to wait.
          attr_reader :calm_count #: Integer
          # An action that takes longer is late, and the spell is given up once more than `most_late` are.
          attr_reader :limit_seconds #: Float
          attr_reader :most_late #: Integer
        end

        # Of each action, from when it was due.
        attr_reader :durations #: Array[Float]
        # When each was sent and when it ended.
        attr_reader :spans #: Array[[Float, Float]]
        # Actions a second while its last queue stood, which is all that the server could do then. Nil for a short one.
        attr_reader :served_rate #: Float?

        # @rbs @terms: Terms
        # @rbs @random: Random
        # @rbs @last_due: Float
        # @rbs @under_way: Array[Float] -- when each of those actions began, the oldest first
        # @rbs @calm_at: Float
        # @rbs @served_since_calm: Integer
        # @rbs @late: Integer
        # @rbs @ending: Symbol? -- :calm, :late or :growing

        #: (Terms, Random) -> void
        def initialize(terms, random)
          @terms = terms
          @random = random
          @durations = []
          @spans = []
          @last_due = 0.0
          @under_way = []
          @calm_at = 0.0
          @served_since_calm = 0
          @late = 0
          @ending = nil
          @served_rate = nil
        end

        # When the next action is due, whatever has become of the earlier ones.
        #: () -> Float
        def next_due = @last_due -= Math.log(1.0 - @random.rand) / @terms.rate

        # Whether the action that is due is to be played. `queued` tells that it has had to wait for a user.
        #: (at: Float, queued: bool) -> bool
        def begin_action(at:, queued:)
          @ending ||= ending_at(at, queued:)
          @under_way << at unless over?
          !over?
        end

        #: (begun_at: Float, at: Float, seconds: Float) -> void
        def end_action(begun_at:, at:, seconds:)
          @under_way.delete_at(@under_way.index(begun_at).to_i)
          durations << seconds
          spans << [begun_at, at]
          @late += 1 if seconds > @terms.limit_seconds
          return if over?

          @served_since_calm += 1
          @served_rate = (@served_since_calm / (at - @calm_at) if @served_since_calm >= FEWEST_FOR_RATE)
          @ending = :late if @late > @terms.most_late
        end

        # The actions under way are still seen to their end.
        #: () -> bool
        def over? = !@ending.nil?

        #: () -> bool
        def growing? = @ending == :growing

        # Whether it ended with a queue.
        #: () -> bool
        def given_up? = @ending != :calm

        private

        #: (Float, queued: bool) -> (:calm | :growing)?
        def ending_at(time, queued:)
          if queued || @under_way.size > @terms.calm_count
            :growing if time - @calm_at > @terms.patient_seconds
          else
            @calm_at = time
            @served_since_calm = 0
            :calm if long_enough?(time)
          end
        end

        # A slow action that is under way has yet to meet those that it holds up, so a spell waits a while for its end.
        #: (Float) -> bool
        def long_enough?(time)
          extra_seconds = time - @terms.least_seconds
          return false if extra_seconds.negative? || durations.empty?

          oldest_seconds = time - (@under_way.first || time)
          oldest_seconds < @terms.least_seconds / 2 || extra_seconds > @terms.patient_seconds
        end
      end
    end
  end
end
