# frozen_string_literal: true

module Railgauge
  # Stands in for Search::StepRunner: the real runner's looks and stopping, over made-up readings and a made-up clock.
  class SimulatedLab
    attr_reader :now, :experiments

    # The block gives a variant's true readings, or raises.
    def initialize(random, noise: 0.01, &truth)
      @random = random
      @noise = noise
      @truth = truth
      @now = 0.0
      @experiments = []
    end

    def possible?(_workload, _variant) = true

    def run(_name, experiment, budget_seconds: nil)
      experiments << experiment
      workload = experiment.workloads.first.name
      looks = Stats::Looks.for(max_rounds: experiment.max_rounds, exact: experiment.exact_rounds, comparisons: experiment.primary_comparison_count)
      run = Run.new(plan: Plan.new(experiment:, looks: looks.rounds, level: looks.level), pilots: [Runs.pilot(workload, [])])
      run = run.with(rounds: [*run.rounds, round(experiment, workload, run.rounds.size + 1)]) until Analysis::Stopping.new(run).done?(workload)
      run
    end

    private

    def round(experiment, workload, number)
      @now += experiment.variants.size
      trials = experiment.variants.map do |variant|
        Trial.new(variant: variant.name, proofs: [{"jit" => "off"}], readings: @truth.call(variant).transform_values { |value| value * Math.exp(Runs.normal(@random) * @noise) })
      end
      Round.new(workload:, number:, trials:, phases: {"timed" => experiment.variants.size.to_f})
    end
  end
end
