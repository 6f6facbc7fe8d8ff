# frozen_string_literal: true

module Railgauge
  # Builds synthetic runs, so that analysis and reports are tested without measuring anything.
  module Runs
    MB = 1024.0 * 1024

    READINGS = {
      "time" => 0.0123, "cpu_time" => 0.0119, "p50" => 0.0101, "p90" => 0.0212, "p99" => 0.031, "max" => 0.0524,
      "allocations" => 18_400.0, "gc_count" => 0.042, "gc_time" => 0.00061, "pss" => 118 * MB, "rss" => 131 * MB,
      "peak_rss" => 133 * MB, "warmup_time" => 3.1
    }.freeze

    SETUP = {
      "ruby" => "ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]", "ruby_version" => "3.1.2",
      "jit" => "off", "malloc" => "system", "gc" => {}, "rails_env" => "production",
      "server" => {"name" => "puma", "version" => "7.1.0", "workers" => 0, "threads" => 1},
      "gems" => {"railties" => "7.2.4"}
    }.freeze

    module_function

    # Other keywords go to the Experiment: `max_rounds:`, `exact_rounds:`, `margin:`, `primary:`.
    def plan(variants: %w[plain yjit], workloads: %w[forum], name: "example", aim: Aim::VERDICT, **settings)
      experiment = Experiment.new(
        name:, variants: variants.map { |variant| Variant.new(name: variant) },
        workloads: workloads.map { |workload| Workload.new(name: workload, root: "/app", paths: ["/"]) }, **settings
      )
      looks = Store::Planning.looks_for(experiment, every_round: aim.every_round)
      host = {"cpu" => "Example CPU"}
      Plan.new(
        experiment:, looks: looks.rounds, level: looks.level, host:, railgauge_version: "0.0.0", awaits_guards: true,
        gate: aim.gate
      )
    end

    # Every workload gets `rounds` rounds. The block takes a variant, a round number and a workload, and gives readings.
    def build(rounds:, setups: {}, **settings)
      plan = plan(**settings)
      variants = plan.experiment.variants.map(&:name)
      workloads = plan.experiment.workloads.map(&:name)
      all = workloads.product([*1..rounds]).map do |workload, number|
        trials = variants.map { |variant| Trial.new(variant:, readings: yield(variant, number, workload)) }
        Round.new(workload:, number:, trials:, phases: {"boot" => 3.0, "timed" => 5.0})
      end
      Run.new(plan:, rounds: all, pilots: workloads.map { |workload| pilot(workload, variants, setups) })
    end

    # `setups` holds, by variant, what differs from SETUP.
    def pilot(workload, variants, setups = {})
      setups = variants.to_h { |variant| [variant, SETUP.merge(setups.fetch(variant, {}))] }
      Pilot.new(workload:, schedule: "interleaved", actions: 400, warmup: 200, setups:, seconds: 8.0)
    end

    # A run of one metric, from each variant's readings by round. A nil reading is missing.
    def of(series, metric: "time", **settings)
      build(rounds: series.values.first.size, variants: series.keys, **settings) do |variant, number|
        {metric => series.fetch(variant).fetch(number - 1)}.compact
      end
    end

    # A run with every metric. `effects` holds, by variant, a factor for each metric that differs from READINGS.
    # `noise` is the standard deviation of one round's log ratio.
    def noisy(effects = {"plain" => {}, "yjit" => {"time" => 0.8}}, rounds: 5, noise: 0.01, seed: 1, **settings)
      random = Random.new(seed)
      build(rounds:, variants: effects.keys, **settings) do |variant|
        READINGS.to_h do |metric, value|
          [metric, value * effects.fetch(variant).fetch(metric, 1) * Math.exp(normal(random) * noise / Math.sqrt(2))]
        end
      end
    end

    # The run, with a pilot that saw a variant answer with another body.
    def differing(run, variant: "yjit")
      difference = Difference.new(workload: "forum", variant:, action: "index", kind: "body", sample: "- 200\n+ 100")
      run.with(pilots: run.pilots.map { |pilot| pilot.with(work_checked: true, differences: [difference]) })
    end

    def normal(random) = Math.sqrt(-2 * Math.log(1 - random.rand)) * Math.cos(2 * Math::PI * random.rand)
  end
end
