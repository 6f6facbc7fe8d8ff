# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class SlurmWaveTest < Test
    TASKS = [["forum", 1], ["forum", 2]].freeze
    RUNNING = Executors::SlurmQueue::Job.new(id: "7", pending: false, reason: nil)

    def setup
      @now = 0.0
      @asked_at = []
    end

    def test_the_files_of_finished_jobs_are_waited_for
      assert_equal 70, follow(jobs_end_at: 10, files_come_at: 70)
      assert_operator @asked_at.size, :<=, 3
    end

    def test_files_that_never_come_are_not_called_cancelled
      assert_equal 100, follow(jobs_end_at: 10, cut_short: %w[6 7])
      assert @wave.files_owed?(2)
    end

    def test_jobs_that_slurm_cut_short_are_not_waited_for
      assert_equal 10, follow(jobs_end_at: 10, cut_short: %w[7 7])
      refute @wave.files_owed?(2)
    end

    def test_slurm_is_asked_seldom_and_yet_the_end_is_seen_at_once
      assert_in_delta 3601, follow(jobs_end_at: 3601, files_come_at: 3600), 1
      pauses = @asked_at.take_while { |time| time < 3600 }.each_cons(2).map { |earlier, later| later - earlier }
      assert_equal [5, 30], pauses.minmax
    end

    def test_an_empty_queue_holds_up_no_later_start
      assert_equal 0, follow(jobs_end_at: 0, job_ids: [])
    end

    def test_slurm_may_fail_for_a_minute
      assert_equal 500, follow(jobs_end_at: 500, files_come_at: 499, failing: 400..455)
      @now = 0.0
      assert_raises(MeasureError) { follow(jobs_end_at: 900, failing: 400..) }
    end

    private

    # Gives the second at which the wave is over.
    def follow(jobs_end_at:, files_come_at: Float::INFINITY, cut_short: [], job_ids: ["7"], failing: [])
      jobs = lambda do
        @asked_at << @now
        raise MeasureError, "no answer" if failing.include?(@now)

        (@now < jobs_end_at) ? [RUNNING] : []
      end
      queue = Struct.new(:cut_short_ids).new(cut_short)
      queue.define_singleton_method(:jobs) { jobs.call }
      System::Clock.stub(:now, -> { @now }) do
        @wave = Executors::SlurmWave.new(queue, TASKS, job_ids:, notify: proc {})
        @now += 0.25 while @wave.busy?((@now < files_come_at) ? TASKS : [])
      end
      @now
    end
  end
end
