# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # How a script's iterations are grouped into samples, which are timed, and into turns, which are taken in lockstep.
      class Pace < Value
        # Long enough to refill the caches that the rival has emptied, and too short for the machine to drift.
        TURN_SECONDS = 0.01 #: Float
        # Reading the clock costs about 50 ns, which would show in anything shorter, so such iterations are timed in bulk.
        LEAST_ALONE_SECONDS = 0.00005 #: Float
        SAMPLE_SECONDS = 0.001 #: Float
        FEWEST_TURNS = 10 #: Integer

        attr_reader :repeat #: Integer
        # The iterations in a turn.
        attr_reader :block #: Integer

        # From the seconds of the slowest variant's iteration.
        #: (Float) -> Pace
        def self.for(seconds)
          repeat = (seconds < LEAST_ALONE_SECONDS) ? (SAMPLE_SECONDS / seconds).ceil : 1
          new(repeat:, block: repeat * (TURN_SECONDS / seconds / repeat).round.clamp(1, ScriptProcess::MOST_SAMPLES))
        end

        # The samples and the repeat of each turn, for exactly that many iterations.
        #: (Integer) -> Array[[Integer, Integer]]
        def turns(count)
          size = (count / FEWEST_TURNS).clamp(1, block)
          each = [repeat, size].min.to_i
          samples, rest = count.divmod(each)
          full, left = samples.divmod(size / each)
          all = Array.new(full) { [size / each, each] } + [[left, each], [1, rest]] #: untyped
          all.reject { |turn| turn.include?(0) }
        end

        # Hands the iterations to every script in turn. Gives each script's tally and its turns.
        #: (Turns::TurnScheduler, Integer) -> Array[[Trials::Tally, Array[Turn]]]
        def play(lockstep, count)
          tallies = lockstep.start
          played = tallies.to_h { |tally| [tally, []] } #: Hash[Trials::Tally, Array[Turn]]
          turns(count).each do |samples, repeat|
            lockstep.take("iteration", tallies) do |script, tally|
              turn = script.play(samples, repeat)
              played.fetch(tally) << turn
              tally.durations.concat(turn.durations)
            end
          end
          played.to_a
        end
      end
    end
  end
end
