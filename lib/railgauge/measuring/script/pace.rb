# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # How a script's iterations are grouped into samples, which are timed, and into turns, which are taken in
      # lockstep.
      class Pace < Value
        # Long enough to refill the caches that the rival has emptied, and too short for the machine to drift.
        TURN_SECONDS = 0.01 #: Float
        # Reading the clock costs about 50 ns, which would show in anything shorter, so such iterations are timed in
        # bulk.
        LEAST_ALONE_SECONDS = 0.00005 #: Float
        SAMPLE_SECONDS = 0.001 #: Float
        FEWEST_TURNS = 10 #: Integer

        # The iterations in a sample.
        attr_reader :repeat #: Integer
        # The iterations in a turn.
        attr_reader :block #: Integer

        # From the seconds of the slowest variant's iteration.
        #: (Float) -> Pace
        def self.for(seconds)
          repeat = (seconds < LEAST_ALONE_SECONDS) ? (SAMPLE_SECONDS / seconds).ceil : 1
          samples = (TURN_SECONDS / seconds / repeat).round.clamp(1, Turn::MOST_SAMPLES)
          new(repeat:, block: repeat * samples)
        end

        # The samples of each turn and the iterations in each of those, for exactly that many iterations.
        #: (Integer) -> Array[[Integer, Integer]]
        def turns(count)
          turn_size = (count / FEWEST_TURNS).clamp(1, block)
          sample_size = [repeat, turn_size].min.to_i
          samples_per_turn = turn_size / sample_size
          samples, odd_iterations = count.divmod(sample_size)
          full_turns, odd_samples = samples.divmod(samples_per_turn)

          plan = Array.new(full_turns) { [samples_per_turn, sample_size] } #: Array[[Integer, Integer]]
          plan << [odd_samples, sample_size] if odd_samples.positive?
          plan << [1, odd_iterations] if odd_iterations.positive?
          plan
        end

        # Hands the iterations to every script in turn.
        #: (Turns::TurnScheduler[ScriptProcess], Integer) -> Array[PlayedTurns]
        def play(scheduler, count)
          tallies = scheduler.start_series
          played_by_tally = tallies.to_h { |tally| [tally, PlayedTurns.new(tally)] }
          turns(count).each do |samples, sample_size|
            scheduler.take_turns("iteration", tallies) do |script, tally|
              played_by_tally.fetch(tally).add(script.play(samples, sample_size))
            end
          end
          played_by_tally.values
        end
      end
    end
  end
end
