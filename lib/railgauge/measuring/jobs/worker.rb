# frozen_string_literal: true

module Railgauge
  module Measuring
    module Jobs
      # The process that performs one trial's jobs, with all of its variant's settings. probe/jobs/ is the other end.
      class Worker
        POLL_SECONDS = 0.05 #: Float
        # Of each class. Its first job loads code, and is not among them.
        WATCHED_JOBS = 5 #: Integer
        HINT = "mend the job, or give the workload `jobs: enqueue` to have its jobs only counted" #: String

        attr_reader :slot #: Staging::Slot
        attr_reader :probe #: ProbeClient::Questions
        # What its first jobs asked of the cores.
        attr_reader :demand #: Trials::Demand

        # @rbs @supervisor: Trials::ProcessSupervisor
        # @rbs @limit: Trials::TimeLimit
        # @rbs @counts: Hash[String, Integer] -- of the jobs that it has begun, by class
        # @rbs @orders: File
        # @rbs @replies: File
        # @rbs @pipes: Array[File]
        # @rbs @stopped: bool

        #: (Staging::Slot, Spool, random: Random) -> void
        def initialize(slot, spool, random:)
          @slot = slot
          probed = slot.commands.measured_command({"jobs" => spool.path}, role: "jobs", random:) do |channel|
            channel.arguments("jobs/start.rb")
          end
          @probe = ProbeClient::Questions.new(probed.channel, self)
          @supervisor = Trials::ProcessSupervisor.new(slot, probed)
          @limit = Trials::TimeLimit.of_action(slot.workload, "did not end")
          @counts = {}
          @demand = Trials::Demand.new
          @pipes = []
          @stopped = false
        end

        # This and `perform` raise JobFailure.
        #: () -> void
        def await_boot
          limit = Trials::TimeLimit.of_boot(slot.workload, "did not boot")
          until serving_pids.any?
            give_up(nil, "failed to boot") if ended? || events.crash
            give_up(nil, limit.problem, hung: limit) if System::Clock.now - @supervisor.started_at > limit.seconds
            sleep(Trials::ProcessSupervisor::NAP_SECONDS)
          end
          @supervisor.check_copies
          @pipes = [@orders = pipe("orders"), @replies = pipe("replies")]
          prove
          rescan
        end

        # Gives the job's seconds.
        #: (Job) -> Float
        def perform(job)
          count = @counts[job.name] = @counts.fetch(job.name, 0) + 1
          reply = count.between?(2, WATCHED_JOBS + 1) ? watching { order(job) } : order(job)
          seconds = Float(reply, exception: false) || give_up(job.name, "fails")
          @supervisor.served += 1
          # A job may go on without a cache that it was kept from.
          @supervisor.check_copies if count == 1
          seconds
        end

        # @rbs job_name: String? -- nil blames the worker itself
        # @rbs problem: String -- what follows the name
        # @rbs hung: Trials::TimeLimit? -- the limit that it has passed, if it is still at work
        # @rbs return: bot
        def give_up(job_name, problem, hung: nil)
          subject = job_name ? "a job, #{job_name}," : "a worker for its jobs"
          @supervisor.fail_with("has #{subject} that #{problem}", hint: hung&.hint || HINT, hung: !hung.nil?) { death }
        rescue TrialFailure => error
          evidence = slot.failure_evidence(@supervisor.channel)
          failure = JobFailure.new("#{problem}#{cause_in(evidence)}", error:, job_name:, refused: refused?(evidence))
          stop if hung || job_name.nil? || ended?
          raise failure
        end

        #: () -> bool
        def ended? = @stopped || !@supervisor.ending.nil?

        #: () -> Float
        def cpu_seconds = process_tree.cpu_seconds.to_f + process_tree.reaped_cpu_seconds

        #: () -> ProbeClient::Events
        def events = @supervisor.channel.events

        #: () -> System::ProcessTree
        def process_tree = @supervisor.process_tree

        #: () -> System::ProcessTree
        def rescan = @supervisor.rescan

        #: () -> Array[Setup]
        def prove = probe.proofs.map { |proof| @supervisor.verify(proof) }

        # What its jobs enqueue is run by the server's Runner.
        #: () -> nil
        def jobs = nil

        #: () -> Array[Integer]
        def serving_pids = events.serving_pids

        #: (String) -> bot
        def fail_with(problem) = @supervisor.fail_with("has a worker for its jobs that #{problem}") { death }

        #: () -> void
        def stop
          @stopped = true
          @supervisor.stop
          @pipes.each(&:close)
        end

        private

        #: (String) -> File
        def pipe(name) = @supervisor.channel.pipe(serving_pids.fetch(0), name)

        # Gives the reply.
        #: (Job) -> String
        def order(job)
          @orders.syswrite("#{job.offset}\n")
          deadline = System::Clock.now + @limit.seconds
          until @replies.wait_readable(POLL_SECONDS)
            give_up(job.name, "fails") if ended?
            give_up(job.name, @limit.problem, hung: @limit) if System::Clock.now > deadline
          end
          @replies.readline(chomp: true)
        end

        #: () { () -> String } -> String
        def watching
          crowding = 1.0 + System::Platform.current.load_average.to_f
          before = Trials::CoreAccounts.of(self)
          reply = yield
          @demand += Trials::CoreAccounts.of(self).since(before).demand(actions: 1, cores: 1, crowding:)
          reply
        end

        #: () -> String?
        def death
          ending = @supervisor.ending
          "it died: the worker #{ending}" if ending
        end

        #: (ProbeClient::FailureEvidence) -> bool
        def refused?(evidence) = evidence.errors.any? && !slot.fence.advice(@supervisor.channel, evidence).cause.nil?

        #: (ProbeClient::FailureEvidence) -> String
        def cause_in(evidence)
          line = evidence.own_line
          parts = [evidence.exception || death, ("at #{line}" if line)].compact
          parts.empty? ? "" : " (#{parts.join(", ")})"
        end
      end
    end
  end
end
