# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GrowthTest < Test
    MB = Runs::MB

    def test_a_steady_rise_that_survives_collection_is_linear
      growth = growth(kept_per_action: 10) { |at| 100 * MB + at * 0.01 * MB }
      assert_equal "linear", growth.shape
      assert_includes growth.low..growth.high, 10 * MB
    end

    def test_a_large_rise_in_malloc_alone_is_linear_too
      assert_equal "linear", growth { |at| 100 * MB + at * 0.01 * MB }.shape
    end

    def test_a_rise_that_stops_levels_off
      assert_equal "levels_off", growth { |at| 100 * MB + [at, 800].min * 0.05 * MB }.shape
    end

    def test_what_could_be_either_is_unknown
      curves = {
        "a logarithm" => [{kept_per_action: 1}, ->(at) { 20 * MB * Math.log(at + 10) }], "a late step" => [{}, ->(at) { (at > 3700) ? 130 * MB : 100 * MB }],
        "garbage that a full GC frees" => [{}, ->(at) { 100 * MB + [at, 4000].min * 0.01 * MB }], "a leak into free slots" => [{kept_per_action: 2}, ->(_) { 100 * MB }],
        "a small rise with no more objects" => [{}, ->(at) { 40 * MB + at * 0.002 * MB }], "a few actions" => [{actions: 48, kept_per_action: 10}, ->(at) { 100 * MB + at * MB }], "one round" => [{rounds: 1, kept_per_action: 10}, ->(at) { at * MB }]
      }
      curves.each { |name, (settings, curve)| assert_equal "unknown", growth(**settings, &curve).shape, name }
    end

    def test_noise_alone_is_never_linear
      assert_equal [], Array.new(60) { |seed| growth(noise: 3 * MB, seed:) { 100 * MB }.shape }.grep("linear")
    end

    private

    def growth(actions: 4000, rounds: 3, kept_per_action: 0, noise: 0.05 * MB, seed: 1)
      random = Random.new(seed)
      sample = ->(at) { {"at" => at, "pss" => yield(at) + Runs.normal(random) * noise, "live_slots" => 1000 + at * kept_per_action} }
      run = Runs.build(rounds:, variants: %w[one]) { {"pss" => 1.0} }
      filled = run.rounds.map do |round|
        round.with(trials: [round.trials.first.with(memory: (0..48).map { |step| sample.call(actions * step / 48) }, collected: [0, actions, actions * 5 / 4].map(&sample))])
      end
      workloads = run.experiment.workloads.map { |workload| workload.with(mode: "memory") }
      Analysis::Growth.all(run.with(rounds: filled, plan: run.plan.with(experiment: run.experiment.with(workloads:)))).first
    end
  end
end
