# frozen_string_literal: true

module Railgauge
  # Stands in for Search::StepRunner: the real looks and stopping, over made-up readings and a made-up clock.
  class SimulatedStepRunner
    attr_reader :now, :step_names, :experiments
    # What the app's config/puma.rb would say.
    attr_accessor :puma_sizes

    # The block gives a variant's true readings, or raises.
    def initialize(random, noise: 0.01, &truth)
      @random = random
      @noise = noise
      @truth = truth
      @now = 0.0
      @step_names = []
      @experiments = []
    end

    def possible?(_workload, _variant) = true

    def configured_server(_workload, _variant) = puma_sizes

    def settled(_workload, variants) = variants

    def run(step_name, experiment, budget_seconds: nil)
      step_names << step_name
      experiments << experiment
      workload = experiment.workloads.first.name
      run = Run.new(plan: plan_of(experiment), pilots: [Runs.pilot(workload, [])])
      run = run.with(rounds: [*run.rounds, next_round(run, workload)]) until Analysis::Stopping.new(run).done?(workload)
      run
    end

    private

    def plan_of(experiment)
      looks = Stats::Looks.for(
        max_rounds: experiment.max_rounds, exact: experiment.exact_rounds,
        comparisons: experiment.primary_comparison_count
      )
      Plan.new(experiment:, looks: looks.rounds, level: looks.level)
    end

    # Each trial takes one second.
    def next_round(run, workload)
      variants = run.experiment.variants
      @now += variants.size
      trials = variants.map { |variant| trial_of(variant) }
      Round.new(workload:, number: run.rounds.size + 1, trials:, phases: {"timed" => variants.size.to_f})
    end

    def trial_of(variant)
      readings = @truth.call(variant).transform_values { |value| value * Math.exp(Runs.normal(@random) * @noise) }
      Trial.new(variant: variant.name, proofs: [{"jit" => "off"}], readings:)
    end
  end
end
