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

    # The clocks are simulated, in microseconds. Each sleep overruns by 120, and by what the case adds.
    def test_a_sleeps_own_overrun_is_corrected_but_not_a_wait_for_the_gvl_or_a_core
      alone, for_gvl, for_core = delayed(<<~RUBY, 0.001)
        $now = $rivals = 0.0
        def Process.railgauge_clock_gettime(clock)
          {Process::CLOCK_MONOTONIC => $now, Process::CLOCK_PROCESS_CPUTIME_ID => $rivals}.fetch(clock, 0.0) / 1e6
        end
        def Kernel.railgauge_sleep(seconds)
          $now += seconds * 1e6 + 120 + $for_gvl + $for_core
          $rivals += seconds * 1e6 + $for_gvl if $for_gvl > 0
        end
        [[0, 0], [200, 0], [0, 600]].each do |waits|
          $for_gvl, $for_core = waits
          puts Array.new(200) { timed { Trilogy.allocate.ping(0) } }.last * 1e6
        end
      RUBY
      {alone => 1000, for_gvl => 1200, for_core => 1600}.each { |found, right| assert_in_delta right, found, 5 }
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
