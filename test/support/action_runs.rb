# frozen_string_literal: true

module Railgauge
  # Builds synthetic runs of two programs, `before` and `after`, from what each of their actions spends.
  module ActionRuns
    COUNTS = %w[queries outside_calls jobs].freeze

    module_function

    # Each side has, by action, its readings with times in ms. The mix has their means, weighed by `shares`.
    # `workload` has fields of the Workload, and other keywords go to Runs.build.
    def of(before, after, shares: nil, noise: 0.002, rounds: 5, workload: {}, **settings)
      shares ||= before.transform_values { 1 }
      random = Random.new(1)
      run = Runs.build(rounds:, variants: %w[before after], workloads: %w[shop], **settings) { {} }
      action_names = shares.flat_map { |action, count| [action.to_s] * count }
      rounds = run.rounds.map do |round|
        trials = {"before" => before, "after" => after}.map do |variant, actions|
          trial(variant, actions.to_h { |name, own| [name.to_s, noisy(own, noise, random)] }, action_names)
        end
        round.with(trials:, action_names:)
      end
      run.with(rounds:, plan: two_programs(run.plan, workload))
    end

    def trial(variant, actions, action_names)
      metrics = actions.values.flat_map(&:keys).uniq
      readings = metrics.to_h do |metric|
        [metric, action_names.sum { |name| actions.fetch(name).fetch(metric, 0.0) } / action_names.size]
      end
      Trial.new(variant:, readings:, actions:)
    end

    def noisy(readings, noise, random)
      readings.to_h do |metric, value|
        factor = COUNTS.include?(metric.to_s) ? 1.0 : Math.exp(Runs.normal(random) * noise) / 1000
        [metric.to_s, value * factor]
      end
    end

    def two_programs(plan, workload)
      experiment = plan.experiment
      variants = experiment.variants.map { |variant| variant.with(ref: variant.name) }
      plan.with(experiment: experiment.with(variants:, workloads: [experiment.workloads.first.with(**workload)]))
    end
  end
end
