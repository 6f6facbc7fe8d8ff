# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TrialLengthTest < Test
    include CommandCase

    SCENARIO = <<~RUBY
      Railgauge.scenario do
        action(:home, weight: 999) { |user| user.get "/" }
        action(:checkout, weight: 1) { |user| user.get "/checkout" }
      end
    RUBY

    def test_iterations_that_keep_slowing_are_named
      script = write("bench.rb", "count = 0; run_benchmark { sleep(0.002 * (count += 1)) }")
      done = compare(script, "default", "env.V=1", *%w[--exactly 3 --iterations 24 --warmup 2])
      caveat = done.json["caveats"].find { |each| each["code"] == "warmup_unsettled" }
      assert_match(/iterations of bench keep slowing/, caveat["message"])
    end

    def test_trials_cover_the_period_of_a_gc_that_the_code_puts_off
      script = write("bench.rb", <<~RUBY)
        GC.disable if ENV["V"]
        count = 0
        run_benchmark do
          sleep(0.005)
          GC.start if (count += 1) % (ENV["V"] ? 150 : 10) == 0
        end
      RUBY
      done = compare(script, "default", "env.V=1", *%w[--exactly 2 --warmup 2])
      assert_equal [nil, true], done.setups.map { |setup| setup["gc"]["disabled"] }
      majors = stored.rounds.map { |round| round.trials.last.diagnostics["major_collections"] }
      assert_operator majors.min, :>=, 2
      refute_includes done.caveats, "no_major_gc"
    end

    def test_a_rare_action_is_sampled_in_every_trial_and_leaves_the_mix_alone
      %w[latency throughput].each do |mode|
        run = run_with_rare_action(mode)
        assert_equal [{"checkout" => 3}, {"checkout" => 8}], [run.pilots[0].rare_warmups, run.pilots[0].rare_samples]
        run.rounds.map { |round| round.trials.last }.each do |trial|
          assert_operator trial.readings_of("checkout").fetch("time"), :>=, 0.05
          assert_equal 40, trial.durations.size
          assert_in_delta trial.durations.sum / 40, trial.readings.fetch("time"), 1e-6 if mode == "latency"
          assert_empty trial.request_durations
        end
      end
    end

    private

    def run_with_rare_action(mode)
      FileUtils.rm_rf(File.join(scratch, "run"))
      folder = app("sleep(0.05) if ENV['V'] && env['PATH_INFO'] == '/checkout'\n#{OK}")
      sizes = %w[--exactly 2 --actions 40 --warmup 4]
      done = compare(folder, "default", "env.V=1", "--scenario", write("scenario.rb", SCENARIO), "--mode", mode, *sizes)
      assert_equal %w[home checkout], done.json["actions"].map { |action| action["action"] }
      stored
    end
  end
end
