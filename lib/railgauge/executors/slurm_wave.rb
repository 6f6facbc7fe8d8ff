# frozen_string_literal: true

module Railgauge
  module Executors
    # Follows one wave of Slurm jobs to its end. Results come as files, so Slurm, which a whole cluster shares, is
    # asked only now and then.
    class SlurmWave
      # Each pause between two questions is this share of the time so far.
      PAUSE_SHARE = 0.1 #: Float
      PAUSE_SECONDS = (5.0..30.0) #: Range[Float]
      # Once all results are there, their jobs are about to end.
      LAST_PAUSE_SECONDS = 1.0 #: Float
      # How long Slurm may fail to answer.
      PATIENCE_SECONDS = 60 #: Integer
      # NFS may show a folder as it was a minute ago.
      FILE_DELAY_SECONDS = 90 #: Integer

      # @rbs @queue: SlurmQueue
      # @rbs @tasks: Array[Tasks::task]
      # @rbs @job_ids: Array[String]
      # @rbs @notify: notify
      # @rbs @started_at: Float
      # @rbs @asked_at: Float
      # @rbs @failing_since: Float?
      # @rbs @emptied_at: Float?
      # @rbs @cut_short_count: Integer?
      # @rbs @cancelled_count: Integer
      # @rbs @told_reason: String?

      # Without ids, it follows whatever an earlier start has left in the queue.
      #: (SlurmQueue, Array[Tasks::task], job_ids: Array[String], notify: notify) -> void
      def initialize(queue, tasks, job_ids:, notify:)
        @queue = queue
        @tasks = tasks
        @job_ids = job_ids
        @notify = notify
        @cancelled_count = 0
        @started_at = System::Clock.now
        @asked_at = job_ids.empty? ? -Float::INFINITY : @started_at
      end

      # Whether more results may come. It takes the tasks that the run still lacks.
      #: (Array[Tasks::task]) -> bool
      def busy?(missing)
        owed_count = (@tasks & missing).size
        ask if @emptied_at.nil? && due?(owed_count)
        emptied_at = @emptied_at
        return true unless emptied_at

        files_owed?(owed_count) && System::Clock.now - emptied_at < FILE_DELAY_SECONDS
      end

      # So many jobs are cancelled on purpose, and explain no missing result.
      #: (Integer) -> void
      def expect_cancelled(count) = @cancelled_count += count

      # Whether some of that many tasks without a result had jobs that ran to their end.
      #: (Integer) -> bool
      def files_owed?(count) = @job_ids.any? && count.positive? && count > cut_short_count - @cancelled_count

      private

      #: (Integer) -> bool
      def due?(owed_count)
        now = System::Clock.now
        pause_seconds = ((now - @started_at) * PAUSE_SHARE).clamp(PAUSE_SECONDS)
        now - @asked_at >= (owed_count.zero? ? LAST_PAUSE_SECONDS : pause_seconds)
      end

      #: () -> void
      def ask
        now = @asked_at = System::Clock.now
        jobs = @queue.jobs
        @failing_since = nil
        @job_ids |= jobs.map(&:id)
        @emptied_at = now if jobs.empty?
        tell_why_waiting(jobs)
      rescue MeasureError
        failing_since = @failing_since ||= @asked_at
        raise if @asked_at - failing_since >= PATIENCE_SECONDS
      end

      #: () -> Integer
      def cut_short_count = @cut_short_count ||= count_cut_short

      # If Slurm does not tell, all may have finished.
      #: () -> Integer
      def count_cut_short
        @queue.cut_short_ids.count { |id| @job_ids.include?(id) }
      rescue MeasureError
        0
      end

      #: (Array[SlurmQueue::Job]) -> void
      def tell_why_waiting(jobs)
        return unless jobs.all?(&:pending)

        reason = jobs.filter_map(&:reason).first
        return if reason.nil? || reason == @told_reason

        @notify.call("Waiting in Slurm's queue: #{reason}")
        @told_reason = reason
      end
    end
  end
end
