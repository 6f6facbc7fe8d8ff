# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Owns the processes of one variant's trial: it starts them, holds them to their limits, and words their failure.
      class ProcessSupervisor
        MOST_OUTPUT_MEGABYTES = 64 #: Integer
        NAP_SECONDS = 0.002 #: Float
        OOM_HINT = "give it more memory, or use `schedule: isolated`, which runs one variant at a time" #: String

        attr_reader :channel #: ProbeClient::Channel
        attr_reader :warden #: Fence::Warden
        # The actions that the program has got right.
        attr_accessor :served #: Integer

        # @rbs @slot: Staging::Slot
        # @rbs @at: Location?
        # @rbs @oom_watch: System::OomWatch
        # @rbs @process_tree: System::ProcessTree?

        # `at` is the line of the experiment that a failure points to.
        #: (Staging::Slot, ProbeClient::ProbedCommand, ?at: Location?) -> void
        def initialize(slot, probed, at: nil)
          @slot = slot
          @channel = probed.channel
          @at = at
          @served = 0
          @oom_watch = System::OomWatch.new
          @warden = slot.fence.start(probed)
        end

        #: () -> Float
        def started_at = warden.started_at

        # Nil while the program runs.
        #: () -> Fence::Ending?
        def ending = warden.ending

        #: () -> void
        def stop
          warden.stop
          @slot.fence.review(channel, measured: true)
        end

        # As it was last scanned.
        #: () -> System::ProcessTree
        def process_tree = @process_tree || rescan

        # The processes of the variant's resources count as the program's.
        #: () -> System::ProcessTree
        def rescan
          @process_tree = warden.tree(also: @slot.resources.measured_pids)
        end

        # Polls until the block is true. `spent_seconds` of the limit have been used before.
        #: (TimeLimit, ?spent_seconds: Float) { () -> boolish } -> void
        def wait_until(limit, spent_seconds: 0.0)
          since = System::Clock.now - spent_seconds
          loop do
            enforce(limit, since:)
            done = yield
            check_output
            break if done

            sleep(NAP_SECONDS)
          end
        end

        #: (TimeLimit, ?since: Float) -> void
        def enforce(limit, since: started_at)
          return if System::Clock.now - since <= limit.seconds

          fail_with(limit.problem, hint: limit.hint, hung: true)
        end

        #: () -> void
        def check_output
          raise_flood if File.size(@slot.log) > MOST_OUTPUT_MEGABYTES * 1024 * 1024
        end

        #: () -> void
        def check_copies = Staging::CopyWanted.check(@slot, channel)

        # The set-up that a script or command has proven. One that differs from the variant's stops the run.
        #: (ProbeClient::Proof) -> Setup
        def verify(proof)
          check = Checks::SettingsCheck.new(@slot.launch, proof)
          mismatch = check.mismatch
          return check.setup unless mismatch

          raise MeasureError.new(
            "in #{@slot.workload.name}, variant #{@slot.name} #{mismatch.problem}",
            at: @slot.variant.location(mismatch.key),
            hint: "the program changed this, or started another Ruby",
            variant: @slot.name
          )
        end

        # @rbs problem: String -- what follows the variant's name in the message
        # @rbs hint: String?
        # @rbs hung: bool
        # @rbs final: bool -- whether another attempt is pointless
        # @rbs about: Traffic::ActionFailure? -- the failed action that showed it
        # @rbs &: ? () -> String? -- gives the cause, if the program has raised no exception
        # @rbs return: bot
        def fail_with(problem, hint: nil, hung: false, final: hung, about: nil)
          check_copies
          raise_flood if channel.events.flooded?
          evidence = @slot.failure_evidence(channel)
          advice = @slot.fence.advice(channel, evidence)
          oom_cause = @oom_watch.cause
          cause = oom_cause || evidence.exception || (yield if block_given?)
          because = cause ? " (#{cause})" : ""
          message = "#{subject} #{problem}#{because}"
          details = [advice.details, about&.details, evidence.details(hung:)].compact.reject(&:empty?)

          raise TrialFailure.new(
            message,
            problem: about ? "#{about.problem}#{because}" : message,
            variant: @slot.name,
            served:,
            # In another attempt the kernel's victim might be a process of the user's.
            final: final || !oom_cause.nil?,
            at: about&.at || @at,
            hint: oom_cause ? OOM_HINT : advice.hint || hint,
            code: advice.code,
            details: (details.join("\n") if details.any?)
          )
        end

        private

        #: () -> String
        def subject = "#{@slot.workload.name} under variant #{@slot.name}"

        #: () -> bot
        def raise_flood
          raise TrialFailure.new(
            "#{subject} floods its output: it printed over #{MOST_OUTPUT_MEGABYTES} MB",
            variant: @slot.name, served:, final: true, at: @at, hint: "make it print less",
            details: @slot.failure_evidence(channel).details(hung: false)
          )
        end
      end
    end
  end
end
