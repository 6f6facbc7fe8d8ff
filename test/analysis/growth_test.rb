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
      doubtful = {
        "a logarithm" => growth(kept_per_action: 1) { |at| 20 * MB * Math.log(at + 10) },
        "a late step" => growth { |at| (at > 3700) ? 130 * MB : 100 * MB },
        "garbage that a full GC frees" => growth { |at| 100 * MB + [at, 4000].min * 0.01 * MB },
        "a leak into free slots" => growth(kept_per_action: 2) { 100 * MB },
        "a small rise with no more objects" => growth { |at| 40 * MB + at * 0.002 * MB },
        "a few actions" => growth(actions: 48, kept_per_action: 10) { |at| 100 * MB + at * MB },
        "one round" => growth(rounds: 1, kept_per_action: 10) { |at| at * MB }
      }
      doubtful.each { |name, growth| assert_equal "unknown", growth.shape, name }
    end

    def test_noise_alone_is_never_linear
      assert_equal [], Array.new(60) { |seed| growth(noise: 3 * MB, seed:) { 100 * MB }.shape }.grep("linear")
    end

    def test_growth_is_placed_in_objects_pages_or_malloc
      heap = ->(at) { {"heap" => 3000 * at, "live" => 1000 * at} }
      growth = growth(kept_per_action: 10, noise: 0, heap:) { |at| 100 * MB + 10_000 * at }
      assert_equal({"live_objects" => 1e6, "sparse_pages" => 2e6, "malloc" => 7e6}, growth.parts)
      assert_equal ["malloc", 10_000.0], [growth.place, growth.live_slots]
    end

    def test_a_pool_has_live_slots_only_where_ruby_counts_them
      heap = ->(_) { {"pools" => [[40, 1000, 600], [80, 500, nil]]} }
      pools = growth(heap:) { 100 * MB }.pools
      assert_equal [{slot_bytes: 40, slots: 1000.0, live_slots: 600.0}, {slot_bytes: 80, slots: 500.0}], pools
    end

    def test_a_command_grows_by_the_second_and_needs_no_collections
      samples = (0..48).map { |second| {"at" => second.to_f, "pss" => (100 + 2 * second) * MB} }
      run = memory_run(rounds: 3, kind: "command") { {memory: samples} }
      growth = Analysis::Growth.all(run).first
      assert_equal ["linear", "second", 2 * MB], [growth.shape, growth.per, growth.bytes]
    end

    def test_trials_without_samples_have_no_shape_and_no_slope
      growth = Analysis::Growth.all(memory_run(rounds: 3) { {} }).first
      assert_equal ["unknown", nil, nil], [growth.shape, growth.bytes, growth.parts]
    end

    private

    # The block gives the PSS after that many actions, and `heap` any other fields of a sample.
    def growth(actions: 4000, rounds: 3, kept_per_action: 0, noise: 0.05 * MB, seed: 1, heap: ->(_) { {} })
      random = Random.new(seed)
      sample = lambda do |at|
        pss = yield(at) + Runs.normal(random) * noise
        {"at" => at, "pss" => pss, "live_slots" => 1000 + at * kept_per_action, **heap.call(at)}
      end
      sampled_at = (0..48).map { |step| actions * step / 48 }
      collected_at = [0, actions, actions * 5 / 4]
      run = memory_run(rounds:) { {memory: sampled_at.map(&sample), collected: collected_at.map(&sample)} }
      Analysis::Growth.all(run).first
    end

    # The block gives the samples of one trial.
    def memory_run(rounds:, kind: "app")
      run = Runs.build(rounds:, variants: %w[one]) { {"pss" => 1.0} }
      sampled = run.rounds.map { |round| round.with(trials: [round.trials.first.with(**yield)]) }
      workloads = run.experiment.workloads.map { |workload| workload.with(kind:, mode: "memory") }
      run.with(rounds: sampled, plan: run.plan.with(experiment: run.experiment.with(workloads:)))
    end
  end
end
