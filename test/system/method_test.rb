# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MethodTest < Test
    include CommandCase

    SPIN = <<~RUBY
      def spin(seconds)
        deadline = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) + seconds
        nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
      end
    RUBY

    def test_warm_up_is_detected
      folder = app("sleep((($count += 1) <= 150 && ENV['COLD']) ? 0.015 : 0.005); #{OK}", before: "$count = 0")
      compare(folder, "default", "env.COLD=1", "--mode", "latency", "--exactly", "2", "--actions", "10")
      assert_operator stored.pilots.first.warmup, :>=, 120
      refute_equal(*stored.rounds.map(&:warmup))
    end

    def test_the_timed_span_covers_several_collections
      compare(app("sleep(0.002); Array.new(2000) { +'' }; #{OK}"), "default", "--exactly", "2", "--warmup", "20")
      stored.rounds.each { |round| assert_operator round.trials.first.diagnostics["collections"], :>=, 3 }
    end

    def test_work_that_starts_after_the_reply_is_billed_to_its_owner
      folder = app("Thread.new { sleep(0.002); spin(0.01) } if ENV['LATE']; spin(0.003); #{OK}", before: SPIN)
      done = compare(folder, "default", "env.LATE=1", "--exactly", "2", "--actions", "30", "--warmup", "2")
      assert_includes done.caveats, "deferred_work"
      assert_operator stored.pilots.first.quiet_seconds, :>, 0
      assert_operator done.comparison("cpu_time")["difference"], :>, 0.008
    end

    # All the turns of the pilot may fall within one of the thread's sleeps.
    def test_an_app_that_never_goes_idle_is_run_isolated
      busy_thread = "Thread.new { loop { spin(0.02); sleep(0.08) } } if ENV['BUSY']"
      folder = app(before: "#{SPIN}\n#{busy_thread}")
      done = compare(folder, "default", "env.BUSY=1", "--mode", "latency", *QUICK)
      assert_includes done.caveats, "never_idle"
      assert_equal "isolated", stored.pilots.first.schedule
    end

    def test_variants_that_share_a_service_are_run_isolated
      TCPServer.open("127.0.0.1", 0) do |service|
        port = service.addr[1]
        folder = app(before: "SERVICE = TCPSocket.new('127.0.0.1', #{port})")
        done = compare(folder, "default", "default", *QUICK, "--allow", "127.0.0.1:#{port}")
        assert_match(/share a service on port #{port}/, done.json["caveats"].first["message"])
        assert_equal "isolated", stored.pilots.first.schedule
      end
    end
  end
end
