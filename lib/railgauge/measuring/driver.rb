# frozen_string_literal: true

module Railgauge
  module Measuring
    # The base of every kind of workload. It has the variants prepared, runs the checks, and hands pilots and rounds to
    # the procedures of the workload's mode. A kind adds `modes` and `launcher`.
    #
    # The runner calls the public methods in the order in which they are written.
    # @rbs generic unchecked out L -- the kind's launcher
    class Driver
      # @rbs @workload: Workload
      # @rbs @experiment: Experiment
      # @rbs @folder: String
      # @rbs @seed: Seed
      # @rbs @checks: Checks::Schedule
      # @rbs @contenders: Contenders
      # @rbs @shortcuts: Modes::Shortcuts -- of the latest pilot
      # @rbs @failed: bool -- whether some attempt at a round has
      # @rbs @work_check: SameWork::Check?

      # The workloads that one stands for, where only running it can tell.
      #: (Workload, Experiment, notify: notify) -> Array[Workload]
      def self.expand(workload, _experiment, notify:) = [workload]

      # Yields a driver with a scratch folder of its own, and closes it afterwards.
      #: [T] (Workload, Experiment, notify: notify) { (instance) -> T } -> T
      def self.open(workload, experiment, notify:)
        System::Scratch.open do |folder|
          driver = new(workload, experiment, folder:, notify:)
          begin
            yield driver
          ensure
            driver.close
          end
        end
      end

      # Refuses whatever can be known to be wrong without running the program.
      #: (Workload, Experiment, folder: String, notify: notify) -> void
      def initialize(workload, experiment, folder:, notify:)
        @workload = workload
        @experiment = experiment
        @folder = folder
        @seed = Seed.new(number: workload.mix_seed || experiment.seed)

        @checks = Checks::Schedule.new(experiment, folder:)
        @contenders = Contenders.new(workload, experiment.variants, notify:) { |variant| default_env(variant) }
        @contenders.launches.each { |launch| @checks.before_boot(workload, launch) }
        @shortcuts = Modes::Shortcuts.new
        @failed = false
      end

      # One for each variant, once installed.
      #: () -> Array[Staging::Slot]
      def slots = @contenders.slots

      #: () -> Staging::DataProvisioner
      def data = @contenders.data

      #: () -> Hash[String, String]
      def fingerprints = @contenders.fingerprints.for_resuming

      #: () -> Hash[String, String]
      def identity = @contenders.fingerprints.across_hosts

      # The first part of `prepare`: the files and the gems.
      #: () -> void
      def install = @contenders.install(@folder)

      #: () -> void
      def prepare
        install
        @contenders.prepare
        slots.each do |slot|
          trial_resources(slot).each { |resource| slot.resources.add(resource) }
        end
      end

      # It ends with an untimed pass that compares the variants' work, unless none of its rounds will be `judged`.
      # The sizes that it chooses should let the pilot and the first rounds fit in `budget_seconds`.
      # With `goes_on`, its processes may measure round 1 too.
      #: (attempt: Integer, ?judged: bool, ?budget_seconds: Float, ?goes_on: bool) -> Pilot
      def pilot(attempt:, judged: true, budget_seconds: Float::INFINITY, goes_on: false)
        work_check.before_pilot if judged
        primary = judged ? @experiment.primary_of(@workload.name) : [] #: Array[String]
        first_try = attempts.at_pilot(attempt, budget_seconds:, primary:)
        @shortcuts = shortcuts_for(first_try.allowance, goes_on: goes_on && attempt.zero?) if judged
        pilot = System::Pinning.within_quota do
          sized = with_shared_temp(piloting { run_pilot(first_try) })
          judged ? until_settled { work_check.after_pilot(sized) { work_player(sized) } } : sized
        end
        finished_pilot(with_shared_temp(pilot)).tap { |finished| @shortcuts.remember(finished) }
      end

      # The round that the latest pilot's processes have measured, if it can stand. Otherwise it is measured as usual.
      #: (Pilot) -> Round?
      def first_round(pilot)
        round = @shortcuts.round_for(pilot)
        return unless round

        checked = until_settled { with_differences(round, @shortcuts.replies, pilot, seed: attempts.pilot_seed) }
        finished_round(checked, pilot)
      rescue TrialFailure
        nil
      ensure
        @shortcuts.replies.discard
      end

      # Variants that have failed might have got in each other's way, so from then on they warm up in turns.
      #: (Pilot, Integer, attempt: Integer) -> Round
      def round(pilot, number, attempt:)
        @failed ||= attempt.positive?
        pilot = pilot.with(together: false) if @failed
        fence_for_timing(pilot)
        round = until_settled do
          within_quota(pilot) do
            @checks.around_round(slots, pilot) { run_round(pilot, number, attempt_at(number, attempt:)) }
          end
        end
        finished_round(round, pilot)
      end

      # Holds a round to the cores of the container's quota. A program that works on several at once keeps two, and
      # rests between its turns instead.
      #: [T] (Pilot) { () -> T } -> T
      def within_quota(pilot, &block)
        fewest = (pilot.parallel && !@workload.concurrent?) ? 2 : 1
        System::Pinning.within_quota(fewest:, &block)
      end

      # What the fence has refused since the last pilot or round.
      #: () -> Array[Refusal]
      def take_refusals = slots.flat_map { |slot| slot.fence.take_refusals }

      # Those that the kind has met meanwhile.
      #: () -> Array[Caveat]
      def take_caveats = []

      # By variant, the end of what its latest process wrote.
      #: () -> Hash[String, String]
      def logs = slots.to_h { |slot| [slot.name, slot.log_text] }

      #: () -> void
      def close
        data.close
        Fence::TempLedger.new(@folder).remove_entries
      end

      # What starts this kind's programs in one pilot or round.
      #: () -> L
      def launcher = raise(NotImplementedError)

      # Runs the block again for as long as its programs turn out to need more than their trials had.
      #: [T] () { () -> T } -> T
      def until_settled(&block) = data.retry_with_copies(&block)

      private

      # The same for the pilot.
      #: () { () -> Pilot } -> Pilot
      def piloting(&block) = until_settled(&block)

      # By the name of each mode, the classes of its pilot and its round.
      #: () -> modes[L]
      def modes = raise(NotImplementedError)

      # What plays this kind's programs for the check of their work.
      #: (Pilot) -> Work::Checker::_Player
      def work_player(_pilot) = raise(NotImplementedError)

      # Whether its rounds keep their replies, to be compared. If so, `work_replay` must play their steps again.
      #: () -> bool
      def keeps_replies? = false

      #: (SameWork::Stage, Array[Traffic::Step]) -> Work::Checker::_Player
      def work_replay(_stage, _steps) = raise(NotImplementedError)

      #: () -> SameWork::Check
      def work_check = @work_check ||= SameWork::Check.new(@experiment, slots, data, seed: @seed)

      # Variables that a workload or a variant may override.
      #: (Variant) -> Hash[String, String]
      def default_env(_variant) = {}

      # What a variant's trials need beside its data, and its set-up does not.
      #: (Staging::Slot) -> Array[Datastores::Resource]
      def trial_resources(_slot) = []

      #: () -> Trials::Attempts
      def attempts = Trials::Attempts.new(slots, seed: @seed)

      #: (Integer, attempt: Integer) -> Trials::Attempt
      def attempt_at(number, attempt:) = attempts.at_round(number, attempt:).with(glances: glances?)

      # Bytes that are asked for have a pass of their own. Their counter hooks into Ruby, so it might be what made a
      # round fail.
      #: () -> bool
      def glances?
        unasked = (@workload.readable - asked_metrics).intersect?(Counts::Bytes.metrics)
        unasked && !@failed && slots.all? { |slot| Counts::Bytes.suits?(slot.launch, nil) }
      end

      #: () -> Array[String]
      def asked_metrics = @experiment.asked_of(@workload)

      # A kind whose launcher can play its programs again adds the readings of untimed passes.
      #: (Round, Pilot) -> Round
      def with_counts(round, _pilot) = round

      #: (Trials::Allowance, goes_on: bool) -> Modes::Shortcuts
      def shortcuts_for(allowance, goes_on:)
        return Modes::Shortcuts.new unless Modes::Shortcuts.open_to?(@workload)

        memory = Pilots::Memory.new(@contenders.fingerprints.for_sizing(slots), allowance:)
        first_round = Modes::FirstRound.new(attempt_at(Modes::FirstRound::NUMBER, attempt: 0)) if goes_on
        Modes::Shortcuts.new(memory:, first_round:, replies: new_replies(goes_on))
      end

      #: (Trials::Attempt) -> Pilot
      def run_pilot(attempt)
        pilot_class, _round_class = modes.fetch(@workload.mode)
        @checks.around_pilot(slots) { @shortcuts.try(attempt) { |try| pilot_class.new(launcher, try).call } }
      end

      # Variants that write to the same /tmp could get in each other's way there.
      #: (Pilot) -> Pilot
      def with_shared_temp(pilot)
        used = slots.any? { |slot| slot.fence.used_shared_temp }
        used ? pilot.with(uses_shared_temp: true, together: false) : pilot
      end

      #: (Pilot) -> Pilot
      def finished_pilot(pilot)
        pilot = with_revisions(pilot) unless @workload.builtin
        pilot = pilot.with(guard: Fence::Guard.for(@workload), refusals: take_refusals)
        fence_for_timing(pilot)
        pilot.with(caveats: pilot.caveats + @contenders.caveats + take_caveats + @checks.after_pilot(slots, pilot))
      end

      #: (Pilot) -> Pilot
      def with_revisions(pilot)
        dated = pilot.with(revision: System::Git.revision(@workload.root))
        commits = slots.filter_map { |slot| dated.commit_of(slot.name) }.uniq
        dated.with(trees: commits.to_h { |commit| [commit, System::Git.tree(@workload.root, commit)] }.compact)
      end

      #: (Pilot, Integer, Trials::Attempt) -> Round
      def run_round(pilot, number, attempt)
        _pilot_class, round_class = modes.fetch(@workload.mode)
        replies = new_replies(pilot.work_checked)
        round = replies.keep { round_class.new(launcher, attempt, pilot).call(number) }
        with_differences(round, replies, pilot, seed: attempt.seed)
      end

      #: (bool) -> SameWork::Replies
      def new_replies(wanted) = SameWork::Replies.new((wanted && keeps_replies?) ? slots : [])

      # The seed is the one with which the users signed in.
      #: (Round, SameWork::Replies, Pilot, seed: Seed) -> Round
      def with_differences(round, replies, pilot, seed:)
        work_check.after_round(pilot, round, replies) { |steps| work_replay(work_check.stage(pilot, seed:), steps) }
      end

      # A difference that took a full pilot's actions to show must take them again in the next run.
      #: (Round, Pilot) -> Round
      def finished_round(round, pilot)
        @shortcuts.forget if round.differences.any?
        round = until_settled { with_counts(round, pilot) }
        round = round.with(guard: Fence::Guard.for(@workload), refusals: take_refusals, caveats: take_caveats)
        @checks.after_round(slots, round)
      end

      #: (Pilot) -> void
      def fence_for_timing(pilot) = slots.each { |slot| slot.fence.watch_writes = pilot.uses_shared_temp }
    end
  end
end
