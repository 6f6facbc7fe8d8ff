# frozen_string_literal: true

module Railgauge
  module Search
    # Runs the steps of a Narrowing, each of which compares two of its variants.
    class NarrowingSteps
      # @rbs!
      #   interface _Runner
      #     def run: (String, Experiment, ?aim: Aim) -> Run
      #   end

      # @rbs @experiment: Experiment
      # @rbs @variants: Hash[String, Variant]
      # @rbs @step_runner: _Runner

      #: (Experiment, Hash[String, Variant], step_runner: _Runner) -> void
      def initialize(experiment, variants, step_runner:)
        @experiment = experiment
        @variants = variants
        @step_runner = step_runner
      end

      # With the user's own margins.
      #: (Array[String]) -> StepResult
      def compare_ends(pair)
        metric = @experiment.primary.fetch(0)
        margin = @experiment.margin_of(metric).round(4)
        run_step("ends", pair, @experiment.with(margin:, margins: @experiment.margins.except(metric)), aim: Aim::SIZE)
      end

      # With that share of the loss as its margin, so that a step that is close takes more rounds by itself.
      #: (String, Array[String], Loss, share: Float, aim: Aim) -> StepResult
      def compare(step_name, pair, loss, share:, aim:)
        experiment = @experiment.with(margin: loss.margin_for(share).round(4), margins: {})
        run_step(step_name, pair, loss.of_guard? ? as_long_as_the_ends(experiment, loss) : experiment, aim:)
      end

      private

      # A run does not wait to prove that a guard holds. The rounds that proved the whole loss, at the guards' strict
      # level, can tell half of it.
      #: (Experiment, Loss) -> Experiment
      def as_long_as_the_ends(experiment, loss) = experiment.with(max_rounds: loss.whole.rounds, exact_rounds: true)

      #: (String, Array[String], Experiment, aim: Aim) -> StepResult
      def run_step(step_name, pair, experiment, aim:)
        # Each step has a seed of its own, so no two share their luck.
        seed = Seed.new(number: @experiment.seed).derive(step_name, *pair)
        variants = @variants.fetch_values(*pair)
        StepResult.of(@step_runner.run(step_name, experiment.with(variants:, seed: seed.number), aim:))
      end
    end
  end
end
