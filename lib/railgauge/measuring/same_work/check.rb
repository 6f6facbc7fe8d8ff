# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # Checks that one workload's variants do the same work: after the pilot, and in those rounds that allow it.
      class Check
        # A pass that fails is made again, since a reply may be lost by bad luck.
        MOST_ATTEMPTS = 2 #: Integer

        # For the pass after the pilot.
        attr_reader :seed #: Seed

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @data: Staging::DataProvisioner
        # @rbs @workload: Workload
        # @rbs @baselines: Hash[String, String]
        # @rbs @experiment: Experiment
        # @rbs @watch: ChangeWatch?
        # @rbs @checker: Work::Checker?

        #: (Experiment, Array[Staging::Slot], Staging::DataProvisioner, seed: Seed) -> void
        def initialize(experiment, slots, data, seed:)
          @experiment = experiment
          @slots = slots
          @data = data
          @workload = slots.fetch(0).workload
          @baselines = experiment.candidates.to_h { |variant| [variant.name, experiment.baseline_of(variant.name)] }
          @seed = seed.derive("work")
        end

        #: () -> Work::Masks
        def masks = checker.masks

        # Reads the changes between revisions, while the slots are as every trial finds them.
        #: () -> void
        def before_pilot = watch

        #: (Pilot, ?seed: Seed) -> Stage
        def stage(pilot, seed: @seed)
          Stage.new(@slots, @data, seed:, isolated: pilot.schedule == "isolated", watch: @watch)
        end

        # The block gives a player. A command's checksum says what its work is, and every run is held to that.
        #: (Pilot) { () -> Work::Checker::_Player } -> Pilot
        def after_pilot(pilot)
          ignored = @workload.ignore.include?(Workload::IGNORE_ALL)
          return pilot if @baselines.empty? || (ignored && !watch.any?)
          return pilot.with(work_checked: !ignored) if @workload.checksum

          started_at = System::Clock.now
          checked = ignored ? only_watched(pilot, yield) : with_findings(pilot) { checker.check(yield) }
          checked.with(changes: watch.traces, seconds: (pilot.seconds + System::Clock.now - started_at).round(3))
        end

        # The round, with the differences among its replies. The block gives what plays some of its steps again.
        # If that fails, so does the round, since its replies are in doubt.
        #: (Pilot, Round, Replies) { (Array[Traffic::Step]) -> Work::Checker::_Player } -> Round
        def after_round(pilot, round, replies)
          return round unless pilot.work_checked && replies.comparable?

          differences = retrying do
            checker.check_round(replies.transcripts, known: pilot.differences, seconds: round.seconds) do |count|
              yield replies.steps.first(count)
            end
          end
          round.with(differences:)
        end

        private

        #: () -> ChangeWatch
        def watch = @watch ||= ChangeWatch.new(@experiment, @slots)

        # The user has asked for a verdict without this pass, so its failure casts no doubt.
        #: (Pilot, Work::Checker::_Player) -> Pilot
        def only_watched(pilot, player)
          player.play(checker.variants, run: 0)
          pilot
        rescue TrialFailure
          pilot
        end

        # Programs that cannot be played here may still get through their rounds, but then prove nothing.
        #: (Pilot) { () -> Array[Difference] } -> Pilot
        def with_findings(pilot, &find)
          pilot.with(work_checked: true, differences: retrying(&find))
        rescue TrialFailure => failure
          pilot.with(caveats: pilot.caveats + [unchecked(failure)])
        end

        #: (TrialFailure) -> Caveat
        def unchecked(failure)
          cause = System::Masking::Known.scrub(failure.message)
          message = "The work of #{@workload.name} could not be checked: #{cause}. " \
            "Mend that, or give `ignore: all` to have a verdict without the check."
          clause = "the work could not be checked"
          Caveat.new(code: "work_unchecked", message:, workload: @workload.name, undermines: true, clause:)
        end

        #: () { () -> Array[Difference] } -> Array[Difference]
        def retrying
          attempts = 0
          begin
            attempts += 1
            yield
          rescue TrialFailure => failure
            retry if attempts < MOST_ATTEMPTS && !failure.final?
            raise
          end
        end

        #: () -> Work::Checker
        def checker
          @checker ||= Work::Checker.new(@workload.name, baselines: @baselines, masks: new_masks)
        end

        #: () -> Work::Masks
        def new_masks
          ignored = Work::Ignored.new(@workload.ignore, at: @workload.location("ignore"))
          folders = @slots.flat_map { |slot| [slot.root, slot.folder] }
          rubies = @slots.map { |slot| slot.launch.ruby.version }
          Work::Masks.new(ignored:, folders:, rubies:, printed: @workload.kind_traits.runs_to_exit)
        end
      end
    end
  end
end
