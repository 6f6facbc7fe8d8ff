# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # A Rack or Rails app, as a kind of workload.
      # @rbs inherits Measuring::Driver[Launcher]
      class Driver < Measuring::Driver
        # @rbs @sites: Sites
        # @rbs @answering: Staging::Answering?
        # @rbs @jobs: Jobs::Policy
        # @rbs @compiled_code: Staging::Cached::CompiledCode?

        #: (Workload, Experiment, folder: String, notify: notify) -> void
        def initialize(workload, experiment, folder:, notify:)
          @sites = Sites.new(Traffic::Scenario.for(workload))
          @answering = Staging::Answering.for(workload, Outside::Answers.of(workload, @sites.scenario.outside), folder:)
          @jobs = Jobs::Policy.new(workload, experiment)
          @compiled_code = nil
          super
        end

        # @rbs override
        def pilot(attempt:, judged: true, budget_seconds: Float::INFINITY, goes_on: false) = @jobs.add_to_pilot(super)

        # The check of the work may since have met a job that changes which of them are run.
        # @rbs override
        def first_round(pilot)
          round = super if @jobs.as_piloted?
          @jobs.add_to_round(round) if round
        end

        # @rbs override
        def round(pilot, number, attempt:)
          @jobs.follow(pilot)
          @jobs.add_to_round(super)
        end

        # @rbs override
        def take_caveats = @jobs.take_caveats

        # @rbs override
        def launcher = Launcher.new(slots, @sites, jobs: @jobs)

        # @rbs override
        def until_settled(&block) = @jobs.until_settled { data.retry_with_copies(&block) }

        # A set-up's outside calls are answered too.
        # @rbs override
        def install
          super
          answering = @answering
          answer_with(answering) if answering
        end

        # @rbs override
        def prepare
          super
          lists = RecordReading.new(@sites.scenario, slots.fetch(0), data).lists
          failure = lists.values.filter_map(&:failure).first
          raise failure if failure

          @sites.draw_from(lists)
          @compiled_code = Staging::Cached::CompiledCode.new(slots).tap(&:restore)
        end

        # In place of the workload's own answers to outside calls.
        #: (Staging::Answering) -> void
        def answer_with(answering)
          @answering&.close unless answering.equal?(@answering)
          @answering = answering
          slots.each { |slot| slot.resources.add(answering) }
        end

        # @rbs override
        def close
          super
          @compiled_code&.keep if slots.all? { |slot| @sites.known?(slot) }
        ensure
          @answering&.close
        end

        private

        # @rbs override
        def piloting(&block) = @jobs.piloting { data.retry_with_copies(&block) }

        # @rbs override
        def with_counts(round, pilot)
          Counts::Passes.new(launcher, attempt_at(round.number, attempt: 0), pilot).add_to(round, asked_metrics)
        end

        # @rbs override
        def modes
          {
            "latency" => [ServingPilot, Modes::TimedRound],
            "throughput" => [ServingPilot, Modes::TimedRound],
            "startup" => [StartupPilot, StartupRound],
            "memory" => [Modes::MemoryPilot, Modes::MemoryRound],
            "capacity" => [Capacity::CapacityPilot, Capacity::CapacityRound]
          }
        end

        # @rbs override
        def trial_resources(slot) = slot.workload.mode_traits.reads_waits? ? GvlTimer.for(slot.launch.ruby) : []

        # @rbs override
        def work_player(pilot)
          series = Work::Series.new(@sites.scenario, slots.fetch(0).workload, pilot, seed: work_check.seed)
          WorkPlayer.new(launcher, work_check.stage(pilot), series, masks: work_check.masks, together: pilot.together)
        end

        # @rbs override
        def keeps_replies? = slots.fetch(0).workload.mode_traits.sequential?

        # @rbs override
        def work_replay(stage, steps) = WorkReplay.new(launcher, stage, steps)

        # @rbs override
        def default_env(variant)
          asked = @workload.env.merge(variant.env)
          environment = asked["RAILS_ENV"] || asked["RACK_ENV"] || "production"
          {"RAILS_ENV" => environment, "RACK_ENV" => environment}
        end
      end
    end
  end
end
