# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SeriesTest < Test
    Scenario = Struct.new(:actions)

    def test_it_goes_on_while_the_caller_waits_but_never_beyond_a_trial
      assert_equal [12, 20, 30], [0, 20, 99].map { |awaited| steps_until(awaited) }
    end

    private

    # Its first step alone takes as long as a series must.
    def steps_until(awaited)
      pilot = Runs.pilot("forum", []).with(warmup: 10, actions: 20)
      series = Work::Series.new(Scenario.new({"a" => 1}), Workload.builtin("forum"), pilot, seed: Seed.new(number: 1))
      played = 0
      now = 0.0
      System::Clock.stub(:now, -> { now }) do
        series.choose(variants: 1, waiting: -> { played < awaited }) do
          now = 0.3
          played += 1
        end
      end
      played
    end
  end
end
