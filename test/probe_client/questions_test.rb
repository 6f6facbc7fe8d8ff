# frozen_string_literal: true

require "test_helper"

module Railgauge
  class QuestionsTest < Test
    # Stands in for a channel and its program, with an answer for each process.
    Answers = Struct.new(:by_pid) do
      def serving_pids = by_pid.keys

      def ask(pid, _question, **) = by_pid[pid]

      def fail_with(problem) = raise(MeasureError, problem)
    end

    def test_counters_are_summed_and_one_that_no_process_has_is_absent
      counters = questions({"pid" => 1, "gc_count" => 2}, {"pid" => 2, "gc_count" => 3}).counters
      assert_equal({"gc_count" => 5.0}, counters.by_metric)
    end

    def test_spending_is_summed_by_action
      first = {"actions" => {"0" => {"queries" => 2}}}
      second = {"actions" => {"0" => {"queries" => 1, "db_time" => 0.5}, "1" => {"queries" => 4}}}
      expected = {"0" => {"queries" => 3.0, "db_time" => 0.5}, "1" => {"queries" => 4.0}}
      assert_equal expected, questions(first, second).spending
    end

    def test_the_vms_counters_get_the_names_that_are_stored
      stats = {"gc" => {"count" => 2, "time" => nil}, "jit" => {"compiled" => 9}}
      assert_equal({"gc.count" => 4.0, "jit.compiled" => 18.0}, questions(stats, stats).vm_counters)
    end

    def test_a_process_that_does_not_answer_fails_the_trial
      error = assert_raises(MeasureError) { questions({}, nil).collect_garbage }
      assert_equal "stopped answering the probe", error.message
    end

    def test_an_event_that_is_still_being_written_is_left_for_later
      channel = ProbeClient::Channel.new(scratch, ProbeClient::ProbeSettings.new)
      File.write("#{scratch}/events", %({"event":"serving","pid":5}\n{"event":"serving","pi))
      assert_equal [5], channel.events.serving_pids
    end

    private

    def questions(*answers)
      fake = Answers.new(answers.each_with_index.to_h { |answer, pid| [pid, answer] })
      ProbeClient::Questions.new(fake, fake)
    end
  end
end
