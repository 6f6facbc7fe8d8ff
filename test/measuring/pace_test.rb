# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PaceTest < Test
    def test_turns_add_up_to_the_count_and_fit_a_reply
      random = Random.new(4)
      300.times do
        pace = Measuring::Script::Pace.for(10**random.rand(-9.0..1.0))
        count = random.rand(0..[pace.block * 30, 2000].max)
        turns = pace.turns(count)
        assert_equal count, turns.sum { |samples, repeat| samples * repeat }
        assert(turns.all? { |samples, _| samples.between?(1, Measuring::Script::Turn::MOST_SAMPLES) })
        assert_operator turns.size, :>=, [count, Measuring::Script::Pace::FEWEST_TURNS].min
      end
    end
  end
end
