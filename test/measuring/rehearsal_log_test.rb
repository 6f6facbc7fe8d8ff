# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RehearsalLogTest < Test
    # It is its own probe.
    class Program
      def probe = self

      def jobs = nil

      def jit_code_bytes = nil

      def counters = ProbeClient::Counters.new
    end

    def test_a_gain_that_holds_or_grows_a_little_is_settled_at_once
      assert_equal 20, settled_after { 0.9 }
      assert_equal 20, settled_after { |block| 0.9 - 0.004 * block }
    end

    def test_a_gain_that_slowly_shrinks_keeps_the_pilot_going
      assert_nil settled_after { |block| 0.9 + 0.004 * block }
    end

    private

    def settled_after
      log = Measuring::Pilots::RehearsalLog.new([Program.new, Program.new])
      9.times { |block| log.record([tally(0.01), tally(0.01 * yield(block))], actions: 20) }
      log.settled_after
    end

    def tally(seconds) = Measuring::Trials::Tally.new.tap { |tally| tally.durations.concat([seconds] * 20) }
  end
end
