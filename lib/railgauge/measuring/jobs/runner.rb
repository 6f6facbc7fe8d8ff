# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # One trial's jobs. It counts those that the server enqueues, has the worker perform them on request, and keeps
      # the account of each action.
      class Runner
        # A job that leads to more than this is taken for one that never ends.
        MOST_OFFSPRING = 10_000 #: Integer
        # A chain that is longer than this must end within the time that one job may take.
        FEW_GENERATIONS = 10 #: Integer

        # Jobs of actions that were only counted.
        attr_reader :unrun_count #: Integer

        # @rbs @slot: Staging::Slot
        # @rbs @policy: Policy
        # @rbs @spool: Spool
        # @rbs @action_limit: Trials::TimeLimit
        # @rbs @worker: Worker?
        # @rbs @counts: Hash[String, Float] -- by an action's label
        # @rbs @seconds: Hash[String, Float] -- likewise

        #: (Staging::Slot, Policy) -> void
        def initialize(slot, policy)
          @slot = slot
          @policy = policy
          @spool = Spool.new(File.join(slot.folder, "jobs"))
          @action_limit = Trials::TimeLimit.of_action(slot.workload, "did not end")
          @worker = nil
          @counts = {}
          @seconds = {}
          @unrun_count = 0
        end

        # For the server's probe.
        #: () -> Hash[String, probe_setting]
        def settings = {"jobs" => @spool.path, "threads_keep_jobs" => @policy.given_up?(@slot)}

        # For one action. Nil if the server keeps its jobs.
        #: (Polling::_Clock) -> Polling?
        def polling(clock)
          Polling.new(@spool, @policy, @action_limit, clock:) unless @policy.given_up?(@slot)
        end

        # It does not wait for the boot.
        #: (Random) -> void
        def start_worker(random)
          @worker = Worker.new(@slot, @spool, random:) if @policy.worker?
        end

        #: () -> void
        def await_worker = reporting(nil) { @worker&.await_boot }

        # Nil if the trial has none, or it has been lost.
        #: () -> Worker?
        def worker
          @worker unless @worker&.ended?
        end

        # Performs all that have been enqueued since the last time, and all that those enqueue.
        #: () -> void
        def run = @spool.take.each { |job| run_family(job) }

        # The totals so far: by an action's label, then by metric.
        #: () -> Hash[String, Hash[String, Float]]
        def spending
          @counts.except("").to_h do |label, count|
            [label, @worker ? {"jobs" => count, "job_time" => @seconds.fetch(label, 0.0)} : {"jobs" => count}]
          end
        end

        #: () -> void
        def stop
          @worker&.stop
          @policy.withheld = true if @spool.take.any?(&:withheld?)
          @spool.close
        end

        private

        #: (Job) -> void
        def run_family(ancestor)
          deadline = System::Clock.now + @action_limit.seconds
          jobs = [ancestor]
          offspring = 0
          1.step do |generation|
            jobs = jobs.flat_map { |job| offspring_of(job) }
            offspring += jobs.size
            break if jobs.empty?

            overdue = generation > FEW_GENERATIONS && System::Clock.now > deadline
            break give_up(jobs.fetch(0), offspring) if overdue || offspring > MOST_OFFSPRING
          end
        end

        #: (Job, Integer) -> void
        def give_up(job, offspring)
          reporting(job) { @worker&.give_up(job.name, "never ends: one job has led to #{offspring} more") }
        end

        #: (Job) -> Array[Job]
        def offspring_of(job)
          @counts[job.label] = @counts.fetch(job.label, 0.0) + 1
          worker = @worker if @policy.admit?(job, @slot)
          unless worker
            @unrun_count += 1 unless job.label.empty?
            return []
          end

          reporting(job) { @seconds[job.label] = @seconds.fetch(job.label, 0.0) + worker.perform(job) }
          @spool.take
        end

        #: (Job?) { () -> void } -> void
        def reporting(job)
          yield
        rescue JobFailure => failure
          @policy.failed(failure, worker_lost: worker.nil?)
        rescue Staging::CopyWanted
          @policy.copy_wanted_by(job&.name)
          raise
        end
      end
    end
  end
end
