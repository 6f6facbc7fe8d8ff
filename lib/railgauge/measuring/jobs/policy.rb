# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # Decides which of one workload's jobs are run, alike for all its variants, and learns that as they come.
      #
      # A failure is judged only when the pilot or round is over, since the baseline may be yet to fail in the same way.
      class Policy
        # Whether a trial has ended on a job that its server would have run by itself.
        attr_writer :withheld #: bool

        # @rbs @plan: JobPlan
        # @rbs @piloted_plan: JobPlan?
        # @rbs @wanted: bool -- whether the workload would have them run
        # @rbs @watching: bool
        # @rbs @baselines: Array[String]
        # @rbs @only_baselines: bool -- whether the other variants are without their jobs for one attempt
        # @rbs @omissions: Omissions
        # @rbs @failures: Array[JobFailure] -- of the attempt under way
        # @rbs @lost: Array[String] -- the variants that have lost their workers in it
        # @rbs @admitted: Hash[[String, String], bool] -- the classes that are safe to run, each with its queue
        # @rbs @wanting_copy: Array[String?] -- the job whose wish for a copy is being met, or nil for a worker's boot

        #: (Workload, Experiment) -> void
        def initialize(workload, experiment)
          @wanted = workload.runs_jobs?
          @plan = JobPlan.new(run: @wanted)
          @withheld = false
          @watching = !workload.mode_traits.times_boot
          @baselines = experiment.variants.map { |variant| experiment.baseline_of(variant.name) }
          @only_baselines = false
          @omissions = Omissions.new(workload.name)
          @failures = []
          @lost = []
          @admitted = {}
          @wanting_copy = []
        end

        # For a trial that is about to start. Nil if jobs are not even counted.
        #: (Staging::Slot) -> Runner?
        def runner_for(slot)
          @wanting_copy = []
          Runner.new(slot, self) if @watching
        end

        # Runs the block again until it has got through under one plan. A job that fails in no baseline raises its
        # TrialFailure.
        #: [T] () { () -> T } -> T
        def until_settled(&block)
          judged(&block)
        rescue Restart
          retry
        end

        # The same for a pilot, which may also find that the app works only without a worker.
        #: () { () -> Pilot } -> Pilot
        def piloting(&block) = PilotTries.new(self, &block).call.tap { @piloted_plan = @plan }

        # Whether the same jobs are run as when the latest pilot's own processes ended.
        #: () -> bool
        def as_piloted? = @piloted_plan&.with(seen: @plan.seen) == @plan

        #: (Pilot) -> Pilot
        def add_to_pilot(pilot) = @watching ? pilot.with(jobs: @plan) : pilot

        # A run that an earlier release began has no plan, and goes on without jobs.
        #: (Pilot) -> void
        def follow(pilot)
          stored = pilot.jobs
          @watching = !stored.nil?
          @plan += stored if stored
        end

        # Where some variant has jobs, one without any reads zero.
        #: (Round) -> Round
        def add_to_round(round)
          zeros = @plan.metrics.to_h { |metric| [metric, 0.0] }
          trials = round.trials.map do |trial|
            actions = trial.actions.transform_values { |readings| zeros.merge(readings) }
            trial.with(readings: trial.readings.merge(zeros.except(*trial.readings.keys)), actions:)
          end
          round.with(trials:)
        end

        # About the jobs that have been left out since the last time.
        #: () -> Array[Caveat]
        def take_caveats = @omissions.take

        #: () -> bool
        def worker? = @plan.worker

        # Whether the app has turned out to work only without a worker.
        #: (Staging::Slot) -> bool
        def given_up?(slot) = @wanted && !runs_in?(slot)

        # Has the attempt begin again without a worker, if jobs are run at all. The reason follows "because".
        #: (String) -> void
        def give_up(reason)
          return unless @plan.run

          leave_out(nil, reason)
          raise Restart
        end

        # Whether the job is to be run. An app pays for a worker only from its first such job on.
        #: (Job, Staging::Slot) -> bool
        def admit?(job, slot)
          @plan = @plan.with(seen: true) unless @plan.seen || job.label.empty?
          return false if job.later || !runs_in?(slot) || @plan.left_out.include?(job.name)
          return false if has_failed?(job, slot) || !safe?(job, slot)
          return true if worker?

          @plan = @plan.with(worker: true)
          raise Restart
        end

        #: (JobFailure, worker_lost: bool) -> void
        def failed(failure, worker_lost:)
          @failures << failure
          @lost << failure.variant if worker_lost
          judge if worker_lost && excused?(failure)
        end

        # Takes the name of the job, or nil for a worker's boot.
        #: (String?) -> void
        def copy_wanted_by(name)
          @wanting_copy = [name]
        end

        # Without the name of a class, it leaves out all.
        #: (String?, String, ?undermines: bool) -> void
        def leave_out(name, reason, undermines: false)
          @plan = name ? @plan.with(left_out: @plan.left_out | [name]) : @plan.with(run: false, worker: false)
          @omissions.add(name, reason, undermines:)
        end

        #: (String) -> bool
        def baseline?(variant) = @baselines.include?(variant)

        # In the latest attempt.
        #: () -> bool
        def job_failed? = @failures.any?

        # For a failure that is no job's own.
        #: () -> bool
        def may_be_to_blame? = @plan.run && !job_failed? && (worker? || @withheld)

        #: [T] () { () -> T } -> T
        def without_jobs
          plan = @plan
          begin
            @plan = plan.with(run: false, worker: false)
            yield
          ensure
            @plan = plan
          end
        end

        #: [T] () { () -> T } -> T
        def with_baselines_jobs_alone
          @only_baselines = true
          yield
        ensure
          @only_baselines = false
        end

        private

        #: (Staging::Slot) -> bool
        def runs_in?(slot) = @plan.run && (!@only_baselines || baseline?(slot.name))

        # A wrong response may only be what a failed job has led to.
        #: [T] () { () -> T } -> T
        def judged
          @failures = []
          @lost = []
          result = begin
            yield
          rescue Error => error
            leave_out_uncopied(error)
            judge if error.is_a?(TrialFailure)
            raise
          end
          judge
          result
        end

        #: () -> void
        def judge
          excused = @failures.select { |failure| excused?(failure) }.uniq(&:job_name)
          excused.each do |failure|
            subject = failure.job_name ? "it" : "their worker"
            leave_out(failure.job_name, "under variant #{failure.variant} #{subject} #{failure.message}")
          end
          raise Restart if excused.any?
          raise @failures.fetch(0).error if @failures.any?
        end

        #: (JobFailure) -> bool
        def excused?(failure) = failure.refused? || baseline?(failure.variant)

        #: (Error) -> void
        def leave_out_uncopied(error)
          return if @wanting_copy.empty?

          leave_out(@wanting_copy.pop, "a copy is lacking: #{error.message}")
          raise Restart
        end

        #: (Job, Staging::Slot) -> bool
        def has_failed?(job, slot)
          return true if @lost.include?(slot.name)

          @failures.any? { |failure| failure.variant == slot.name && failure.job_name == job.name }
        end

        #: (Job, Staging::Slot) -> bool
        def safe?(job, slot)
          return true if @admitted.key?([job.name, job.queue])

          objection = Reach.new(slot).objection_to(job)
          return @admitted[[job.name, job.queue]] = true unless objection

          leave_out(job.name, objection)
          # Another variant may have run the same class from another queue.
          raise Restart if @admitted.keys.any? { |name, _queue| name == job.name }

          false
        end
      end
    end
  end
end
