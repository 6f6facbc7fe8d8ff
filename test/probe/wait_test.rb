# frozen_string_literal: true

require_relative "probe_case"

module Railgauge
  # The driver here is a stand-in. test/system/latency_test.rb has the real ones, and bench/latency.rb the accuracy.
  class ProbeWaitTest < Test
    include ProbeCase

    DRIVER = <<~RUBY
      class Trilogy; def ping(count) count end; end
      def timed; started = RailgaugeProbe::Clock.now; yield; RailgaugeProbe::Clock.now - started end
    RUBY

    def test_a_wait_outlasts_a_frozen_clock_a_replaced_sleep_and_a_wakeup_and_is_no_timer
      seconds, timers, items = delayed(<<~RUBY, 0.2)
        require "#{PROBE}/railgauge_probe/backlog"
        def Process.clock_gettime(*) 0.0 end
        module Kernel; def sleep(*) end; module_function :sleep; end
        user = Thread.new { timed { Trilogy.allocate.ping(0) } }
        Thread.pass while user.status == "run"
        backlog = RailgaugeProbe::Backlog.report(true)
        user.wakeup if user.alive?
        puts user.value, backlog.fetch("timers", 0), backlog.fetch("items", 1)
      RUBY
      assert_operator seconds, :>, 0.199
      assert_equal [0, 1], [timers, items]
    end

    def test_waiting_for_the_gvl_does_not_shorten_later_waits
      leads = delayed(<<~RUBY, 0.0005)
        lead = -> { RailgaugeProbe::Database::Latency::WAIT.instance_variable_get(:@lead_seconds) }
        puts lead.call
        Thread.new { loop { 2000.times { Object.new }; Thread.pass } }
        30.times { Trilogy.allocate.ping(0) }
        puts lead.call
      RUBY
      assert_operator leads.last, :<, leads.first + 0.00002
    end

    def test_other_patches_of_the_driver_neither_recurse_nor_double_the_delay
      counts = delayed(<<~RUBY, 0.001)
        waits = 0
        RailgaugeProbe::Wait.send(:prepend, Module.new { define_method(:till) { |_deadline| waits += 1 } })
        class Trilogy; alias_method :plain, :ping; def ping(count) plain(count + 1) end; end
        puts Trilogy.allocate.ping(0), waits
        class Trilogy; prepend(Module.new { def ping(count) super(count + 10) end }); end
        class Trilogy; end
        puts Trilogy.allocate.ping(0), waits
      RUBY
      assert_equal [1, 1, 11, 2], counts
    end

    def test_only_a_round_trip_after_the_boot_proves_the_setting_unless_the_boot_is_timed
      program = <<~RUBY
        #{DRIVER}
        Trilogy.allocate.ping(0)
        RailgaugeProbe.finish_boot
        p RailgaugeProbe::Proof.report["database_latency"]
        Trilogy.allocate.ping(0)
        p RailgaugeProbe::Proof.report["database_latency"]
      RUBY
      assert_equal %w[nil 0.001], run_probed(program, database_latency: 0.001, mode: "latency").split
      assert_equal %w[0.001 0.001], run_probed(program, database_latency: 0.001, mode: "startup").split
      assert_equal %w[nil nil], run_probed(program, database_latency: 0.001, work: true).split
    end

    private

    # Gives the numbers that the program printed.
    def delayed(program, seconds) = run_probed(DRIVER + program, database_latency: seconds).split.map { Float(_1) }
  end
end
