# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # Runs the heats of a search within its budget, and keeps them.
      class Heats
        # The rounds that the chosen setting must still have time for.
        RESERVED_ROUNDS = 3 #: Integer

        # Those that have had a round, in order.
        attr_reader :all #: Array[Heat]
        # By setting, why it could not be measured.
        attr_reader :failures #: Hash[Setting, String]

        # @rbs @experiment: Experiment
        # @rbs @question: Question
        # @rbs @step_runner: StepRunner
        # @rbs @started_at: Float

        # The experiment has one workload, and the app's other settings as its variant.
        #: (Experiment, Question, step_runner: StepRunner) -> void
        def initialize(experiment, question, step_runner:)
          @experiment = experiment
          @question = question
          @step_runner = step_runner
          @started_at = step_runner.now
          @all = []
          @failures = {}
        end

        # Nil if the budget ended before its first round, or no setting is left. One that fails is left out, and the
        # others start again. It is an error if all fail before any has worked.
        # It may take `share` of the time that is left. By default that is all but what confirming one setting takes.
        #: (String, Array[Setting], rounds: Integer, ?together: bool, ?share: Float?) -> Heat?
        def run(name, settings, rounds:, together: true, share: nil)
          budget_seconds = share ? seconds_left * share : seconds_left - reserved_seconds
          return if settings.empty? || !budget_seconds.positive?

          run = @step_runner.run(name, experiment_for(settings, rounds:, together:), budget_seconds:)
          Heat.new(settings:, run:).tap { |heat| all << heat } if run.rounds.any?
        rescue MeasureError => error
          blamed = settings.find { |setting| setting.name == error.variant }
          raise if blamed.nil? || (all.empty? && settings.one?)

          failures[blamed] = System::Masking::Known.scrub(error.message)
          run(name, settings - [blamed], rounds:, together:, share:)
        end

        # How many settings can have so many rounds, with time left to confirm one. There has been a heat.
        #: (rounds: Integer) -> Integer
        def affordable_settings(rounds:) = ((planned_seconds_left - reserved_seconds) / seconds_for(rounds)).floor

        # Whether one setting can.
        #: (rounds: Integer) -> bool
        def affords?(rounds:) = seconds_for(rounds) <= planned_seconds_left

        # What one setting takes.
        #: (Integer) -> Float
        def seconds_for(rounds)
          latest = all.last
          latest ? latest.start_seconds + rounds * latest.trial_seconds : 0.0
        end

        private

        #: () -> Float
        def seconds_left = @question.budget_seconds - (@step_runner.now - @started_at)

        #: () -> Float
        def planned_seconds_left = (@question.budget_seconds - all.sum(0.0, &:seconds)).to_f

        #: () -> Float
        def reserved_seconds = seconds_for(RESERVED_ROUNDS)

        #: (Array[Setting], rounds: Integer, together: bool) -> Experiment
        def experiment_for(settings, rounds:, together:)
          given = @experiment.workloads.fetch(0)
          variants = settings.map { |setting| setting.variant_of(@experiment.baseline, given) }
          users = @question.users || [Running::LoadChoice.users_to_queue(variants.map(&:server)), given.users].max
          workload = in_capacity_mode(given).with(users:, schedule: together ? given.schedule : "isolated")
          @experiment.with(
            workloads: [workload], variants:, primary: [Mode::CAPACITY.primary],
            seed: @experiment.seed + all.size, max_rounds: rounds, exact_rounds: true
          )
        end

        # A warm-up that was given for another mode does not carry over.
        #: (Workload) -> Workload
        def in_capacity_mode(workload)
          limited = workload.with(p99_seconds: @question.p99_seconds, primary: nil)
          return limited if workload.mode_traits.finds_rate

          keep_alive = workload.keep_alive && workload.locations.key?("keep_alive")
          limited.with(mode: Mode::CAPACITY.name, keep_alive:, actions: nil, warmup: nil, rate: nil, bootsnap: nil)
        end
      end
    end
  end
end
