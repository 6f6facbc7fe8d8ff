# frozen_string_literal: true

module Railgauge
  module Audit
    # Measures patches against the app as it is, within a budget.
    class PatchTrials
      BASELINE = "as it is" #: String
      PATCHED = "patched" #: String
      # A patch that needs more to show a gain has one close to the margin.
      MOST_FIRST_ROUNDS = 12 #: Integer
      CHECK_ROUNDS = 3 #: Integer

      # @rbs @experiment: Experiment
      # @rbs @step_runner: Search::StepRunner
      # @rbs @deadline: Float
      # @rbs @digest: String
      # @rbs @shortest_seconds: Array[Float]

      # The deadline is by the step runner's clock. The digest keeps apart the runs of an app that has changed.
      #: (Experiment, step_runner: Search::StepRunner, deadline: Float, digest: String) -> void
      def initialize(experiment, step_runner:, deadline:, digest:)
        @experiment = experiment
        @step_runner = step_runner
        @deadline = deadline
        @digest = digest
        @shortest_seconds = []
      end

      # Whether so many more runs could reach their first look.
      #: (Integer) -> bool
      def time_for?(runs)
        usual = @shortest_seconds.empty? ? 0.0 : Stats::Descriptive.median(@shortest_seconds)
        seconds_left > runs * usual
      end

      # Each of these leaves time for so many runs after it. With an action, only that is played.
      #: (PatchFile, later_runs: Integer, ?action: String?) -> Search::StepResult
      def first(patch, later_runs:, action: nil)
        measure("try", patch, within(MOST_FIRST_ROUNDS, playing(action)), later_runs:)
      end

      #: (String, PatchFile, later_runs: Integer, ?action: String?) -> Search::StepResult
      def fresh(step, patch, later_runs:, action: nil) = measure(step, patch, playing(action), later_runs:)

      # Only whether the whole mix loses, or does other work.
      #: (PatchFile, later_runs: Integer) -> Search::StepResult
      def check(patch, later_runs:) = measure("check", patch, within(CHECK_ROUNDS, @experiment), later_runs:)

      private

      #: (Integer, Experiment) -> Experiment
      def within(rounds, experiment)
        experiment.exact_rounds ? experiment : experiment.with(max_rounds: [experiment.max_rounds, rounds].min)
      end

      #: (String?) -> Experiment
      def playing(action)
        action ? @experiment.with(workloads: [@experiment.workloads.fetch(0).with(action:)]) : @experiment
      end

      #: () -> Float
      def seconds_left = @deadline - @step_runner.now

      #: (String, PatchFile, Experiment, later_runs: Integer) -> Search::StepResult
      def measure(step, patch, experiment, later_runs:)
        baseline = experiment.baseline.with(name: BASELINE)
        action = experiment.workloads.fetch(0).action.to_s
        key = System::Cache.key(@digest, patch.text)[0, 8]
        seed = Seed.new(number: experiment.seed).derive(step, action, System::Cache.key(patch.text))
        variants = [baseline, baseline.with(name: PATCHED, patch: patch.path)]
        paired = experiment.with(variants:, seed: seed.number)
        budget_seconds = seconds_left / (later_runs + 1)
        started_at = @step_runner.now
        run = @step_runner.run("runs/#{step}-#{key}", paired, budget_seconds:, aim: Aim::VERDICT)
        note_length(run, @step_runner.now - started_at)
        Search::StepResult.of(run)
      end

      # Without the rounds after its first look.
      #: (Run, Float) -> void
      def note_length(run, seconds)
        later_rounds = run.rounds.drop(run.plan.looks.fetch(0))
        @shortest_seconds << (seconds - later_rounds.sum(0.0, &:seconds)).to_f
      end
    end
  end
end
