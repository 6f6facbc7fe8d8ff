# frozen_string_literal: true

require "test_helper"
require_relative "../../probe/tasks/rows/cache/drift"

module Railgauge
  # Which changes to the seeds' times and tokens leave a cached growth usable.
  class DriftTest < Test
    NOW = Time.utc(2025, 3, 3, 12)
    HOUR = 3600

    def test_times_may_move_with_the_clock_for_a_day
      assert bearable?(:time, [at(-5), at(-4.5), nil], [at(0), at(0.55), nil])
      assert bearable?(:time, [at(-5), "2020-01-01 00:00:00"], [at(0), "2020-01-01 00:00:00"])
      assert bearable?(:time, [at(-900), "never"], [at(-900), "never"], hours: 800)
      refute bearable?(:time, [at(-25)], [at(0)], hours: 25)
    end

    def test_any_other_change_of_a_time_is_one_of_the_seeds
      {
        "an expiry now lies ahead" => [[at(-6)], [at(1)]],
        "a fixed time was edited" => [["2020-01-01 10:00:00"], ["2020-01-01 12:00:00"]],
        "the order is another" => [[at(-5), at(-5.01)], [at(0), at(0.01)]],
        "a recent time has stayed" => [[at(-5), at(-48)], [at(0), at(-48)]],
        "it is gone" => [[at(-5)], [nil]],
        "it is new" => [[nil], [at(0)]],
        "it is no time" => [[at(-5)], ["2025-13-45 00:00:00"]]
      }.each { |change, (before, after)| refute bearable?(:time, before, after), change }
    end

    def test_a_token_keeps_its_length_and_the_rows_that_share_it
      before = ["aa", "aa", "bb", nil]
      assert bearable?(:text, before, ["xx", "xx", "yy", nil])
      [["xxx", "xxx", "yy", nil], ["xx", "zz", "yy", nil], ["xx", "xx", "xx", nil], %w[xx xx yy zz]].each do |after|
        refute bearable?(:text, before, after), after.inspect
      end
    end

    private

    def at(hours) = (NOW + hours * HOUR).strftime("%F %T.%6N")

    def bearable?(kind, before, after, hours: 5)
      subject = ["items", "column", kind]
      earlier = [NOW.to_f - hours * HOUR, {subject => before}]
      RailgaugeProbe::Rows::Drift.new(earlier, [NOW.to_f, {subject => after}]).bearable?
    end
  end
end
