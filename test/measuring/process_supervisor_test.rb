# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class ProcessSupervisorTest < Test
    include FakeSlots

    LIMIT = Measuring::Trials::TimeLimit.new(seconds: 30.0, key: "timeout", failure: "did not end")

    def teardown = @supervisor.stop

    def test_time_that_was_spent_before_counts_against_a_limit
      supervise("sleep 60")
      failure = assert_raises(TrialFailure) { @supervisor.wait_until(LIMIT, spent_seconds: 31.0) { true } }
      assert_equal "bench under variant plain did not end within 30 s", failure.message
      assert_equal "if it needs longer, raise the workload's timeout", failure.hint
      assert_predicate failure, :final?
    end

    def test_a_failure_names_its_variant_and_shows_the_log
      supervise("echo first; echo last")
      @supervisor.wait_until(LIMIT) { @supervisor.ending }
      @supervisor.served = 7
      failure = assert_raises(TrialFailure) { @supervisor.fail_with("ended") { "it was asked to" } }

      assert_equal "bench under variant plain ended (it was asked to)", failure.message
      assert_equal ["plain", 7, false], [failure.variant, failure.served, failure.final?]
      assert_equal "End of its log:\n  first\n  last", failure.details
    end

    def test_a_kill_at_the_memory_limit_is_named_and_not_tried_again
      platform = System::Platform.current
      platform.stub(:oom_kill_count, 3) do
        supervise("kill -s KILL $$")
        @supervisor.wait_until(LIMIT) { @supervisor.ending }
        refute_match(/OOM/, assert_raises(TrialFailure) { @supervisor.fail_with("died") }.message)
      end
      failure = platform.stub(:oom_kill_count, 4) do
        platform.stub(:memory_limit_bytes, 2**29) { assert_raises(TrialFailure) { @supervisor.fail_with("died") } }
      end
      assert_match(/plain died .*OOM killer .* the container's memory limit of 512 MB/, failure.message)
      assert_predicate failure, :final?
    end

    def test_the_want_of_a_copy_comes_before_any_failure
      supervise(%(echo '{"event":"copy_wanted","kind":"Redis"}' >> "$RAILGAUGE_PROBE/events"))
      @supervisor.wait_until(LIMIT) { @supervisor.ending }
      wanted = assert_raises(Staging::CopyWanted) { @supervisor.fail_with("ended") }
      assert_equal "Redis", wanted.request.kind
    end

    private

    def supervise(script)
      slot = fake_slots("plain").first
      slot.reset
      probed = slot.commands.task_command([])
      shell = probed.command.with(argv: ["/bin/sh", "-c", script])
      @supervisor = Measuring::Trials::ProcessSupervisor.new(slot, probed.with(command: shell))
    end
  end
end
