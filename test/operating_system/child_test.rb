# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ChildTest < Test
    def test_a_capture_has_both_streams_as_text_and_the_ending
      outcome = System::Child.capture(shell('printf "out \377 "; echo err >&2; exit 3'))
      assert_equal "out \uFFFD err\n", outcome.output
      refute outcome.success
    end

    def test_a_child_gets_only_the_environment_that_it_is_given
      command = System::Command.new(argv: [System::Executable.find("env")], env: {"ONLY" => "this"})
      assert_equal "ONLY=this\n", System::Child.capture(command).output
    end

    def test_a_lone_word_is_never_handed_to_a_shell
      command = System::Command.new(argv: ["true; true"], env: {})
      assert_raises(Errno::ENOENT) { System::Child.capture(command) }
    end

    def test_a_capture_does_not_wait_for_what_the_child_left_behind
      outcome = System::Child.capture(shell("sleep 600 & echo started"))
      assert_equal System::Outcome.new(success: true, output: "started\n"), outcome
    end

    def test_a_capture_gives_up_at_its_deadline
      outcome = System::Child.capture(shell("sleep 600"), timeout_seconds: 0)
      assert_includes outcome.output, "it took too long"
      refute outcome.success
    end

    def test_the_child_and_all_that_it_started_end_with_the_block
      IO.pipe do |reader, writer|
        child = System::Child.supervise(shell("sleep 600 & echo started; wait"), output: writer) do |running|
          writer.close
          reader.gets
          running
        end
        assert_equal "was killed by SIGKILL", child.ending
        # The pipe closes only when `sleep` has gone too.
        assert reader.wait_readable(60)
        assert_nil reader.gets
      end
    end

    private

    def shell(script) = System::Command.new(argv: ["/bin/sh", "-c", script], env: ENV.to_h.slice("PATH"))
  end
end
