# frozen_string_literal: true

require "test_helper"

module Railgauge
  class QuietWindowTest < Test
    def test_well_behaved_servers_cost_no_waiting
      window = observed(0.00001, times: 3)
      assert_predicate window, :decided?
      assert_equal 0.0, window.seconds
    end

    def test_it_grows_until_the_work_stays_in_its_own_turn
      window = observed(0.002, times: 2)
      refute_predicate window, :decided?
      window.observe([tally(0.0), tally(0.0)])
      assert_equal [0.005, true, []], [window.seconds, window.decided?, window.intruders]
    end

    def test_it_gives_up_on_a_server_that_intrudes_at_any_length
      window = observed(0.002, times: 5)
      assert_equal [0.0, true, [1]], [window.seconds, window.decided?, window.intruders]
    end

    private

    def observed(seconds, times:) = Measuring::Turns::QuietWindow.new.tap { |window| times.times { window.observe([tally(0.0), tally(seconds)]) } }

    def tally(intruding)
      Measuring::Trials::Tally.new.tap do |tally|
        tally.durations.concat([0.01] * 20)
        tally.intruding_seconds = intruding * 20
      end
    end
  end
end
