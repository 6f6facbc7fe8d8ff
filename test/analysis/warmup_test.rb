# frozen_string_literal: true

require "test_helper"

module Railgauge
  class WarmupTest < Test
    def test_a_flat_app_needs_one_block
      assert_equal 1, blocks([1.0] * 8)
    end

    def test_too_few_blocks_show_nothing
      assert_nil blocks([1.0] * 5)
    end

    def test_it_waits_for_the_last_variant
      assert_equal 4, blocks([2.0] + [1.0] * 9, [3.0, 1.1, 0.95, 0.87] + [0.8] * 6)
    end

    def test_drift_that_hits_both_variants_is_no_warm_up
      drift = [1.1, 0.95, 1.12, 1.0, 0.9, 1.05, 1.0, 0.93]
      assert_equal 1, blocks(drift, drift.map { |level| level * 0.8 })
    end

    def test_a_steady_trend_never_settles
      assert_nil blocks(Array.new(20) { |index| 1.0 + index })
      assert_nil blocks([1.0] * 20, Array.new(20) { |index| 0.98**index })
    end

    def test_growing_machine_code_holds_it_back
      assert_equal 4, blocks([1.0] * 8, code_bytes: [[100, 150, 160, 170, 171, 171, 172, 172]])
      assert_nil blocks([1.0] * 8, code_bytes: [[100, 110, 120, 130, 140, 150, 160, 170]])
    end

    def test_noisy_steps_are_found_where_they_are
      random = Random.new(1)
      found = Array.new(200) do
        step = random.rand(1..8)
        blocks(noisy_step(step, random), noisy_step(step, random)) == step
      end
      assert_operator found.count(true), :>=, 190
    end

    private

    def noisy_step(step, random)
      Array.new(20) do |index|
        level = (index < step) ? 2.0 : 1.0
        level * Math.exp(0.01 * Runs.normal(random))
      end
    end

    # Each block of a curve has one action.
    def blocks(*curves, code_bytes: [])
      durations = curves.map { |curve| curve.map { |level| [level / 100] } }
      Analysis::Warmup.new(durations, code_bytes:).blocks
    end
  end
end
