# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GeomeanTest < Test
    def test_a_gain_and_an_equal_loss_cancel
      geomean = Analysis::Geomean.all(run_of({"a" => 2.0, "b" => 0.5}, Random.new(1))).first
      assert_in_delta 1, geomean.ratio, 0.02
      assert_equal [%w[a b], true], [geomean.workloads, geomean.primary]
    end

    def test_the_interval_holds_the_truth_as_often_as_it_says
      random = Random.new(2)
      truth = (0.8 * 1.1 * 1.0)**(1 / 3.0)
      hits = 400.times.count do
        geomean = Analysis::Geomean.all(run_of({"a" => 0.8, "b" => 1.1, "c" => 1.0}, random)).first
        truth.between?(geomean.low, geomean.high)
      end
      assert_includes 386..398, hits
    end

    def test_an_unfinished_workload_is_left_out_and_there_is_no_verdict
      run = run_of({"a" => 0.5, "b" => 0.5, "c" => 0.5}, Random.new(3))
      geomean = Analysis::Geomean.all(run.with(rounds: run.rounds[0..-2])).first
      assert_equal [%w[a b], "inconclusive"], [geomean.workloads, geomean.verdict]
    end

    def test_more_time_sees_smaller_changes
      found = Analysis::Sensitivity.of(Runs.noisy({"one" => {}, "other" => {}}, rounds: 200, noise: 0.02))
      assert_in_delta 0.02, found.spread, 0.003
      # 37 rounds of 8 s, by the normal approximation at 99.5% and a power of 80%.
      assert_in_delta (2.8 + 0.84) * found.spread / Math.sqrt(37), found.detectable.fetch(5), 0.001
      assert_equal found.detectable.values.sort.reverse, found.detectable.values
    end

    private

    def run_of(effects, random)
      Runs.build(rounds: 6, workloads: effects.keys, max_rounds: 6, exact_rounds: true) do |variant, _, workload|
        effect = (variant == "yjit") ? effects.fetch(workload) : 1
        noise = 0.01 * (effects.keys.index(workload) + 1)
        {"time" => effect * Math.exp(Runs.normal(random) * noise)}
      end
    end
  end
end
