# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SshPoolTest < Test
    # A host whose worker has ended.
    class FakeHost
      attr_reader :name
      attr_writer :down

      def initialize(name)
        @name = name
        @down = false
      end

      def fetch_results
        raise Executors::SshConnection::Dropped, "cannot reach #{name}" if @down

        false
      end
    end

    def setup
      @one = FakeHost.new("one")
      @two = FakeHost.new("two")
      @notes = []
    end

    def test_a_host_that_is_down_at_the_start_is_left_out
      @one.down = true
      pool = pool(patience_seconds: 3600.0)
      assert_equal [@two], pool.hosts
      refute pool.reach(@one) { flunk }
      assert_equal ["Going on with the other hosts: cannot reach one"], @notes
    end

    def test_a_silent_host_counts_as_busy_and_may_come_back
      pool = pool(patience_seconds: 3600.0)
      @one.down = true
      2.times { assert pool.fetch_results }
      @one.down = false
      refute pool.fetch_results
      assert_equal ["cannot reach one. Its work goes on; trying again.", "one answers again"], @notes
    end

    def test_losing_the_last_host_ends_the_run
      pool = pool(patience_seconds: 0.0)
      @one.down = true
      refute pool.fetch_results
      @two.down = true
      assert_equal "cannot reach two", assert_raises(MeasureError) { pool.fetch_results }.message
    end

    private

    def pool(patience_seconds:)
      pool = Executors::SshPool.new(patience_seconds:, notify: ->(text) { @notes << text })
      pool.attach([@one, @two])
      pool
    end
  end
end
