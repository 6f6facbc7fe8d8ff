# frozen_string_literal: true

require "test_helper"

module Railgauge
  # How the work, the guards and the doubts bear on what `tune` advises.
  class TuneVerdictsTest < Test
    def test_a_candidate_that_does_different_work_cannot_win
      @step_runner = simulation { |variant| {"time" => yjit?(variant) ? 0.5 : 1.0} }
      @step_runner.body = ->(variant) { yjit?(variant) ? "Sorry" : "Page" }
      assert_match(/\ANo gain is confirmed. YJIT was ahead, but is out: it does different work/, text_of(tune))
    end

    def test_a_candidate_whose_guard_is_worse_gives_way_to_the_next
      @step_runner = simulation(noise: 0.02) do |variant|
        time = {"jemalloc" => 0.6, "tcmalloc" => 0.65, "mimalloc" => 0.8}.fetch(variant.malloc, 1.0)
        {"time" => time, "p99" => (time < 0.7) ? 1.4 : 1.0}
      end
      tuning = tune
      assert_equal "mimalloc", tuning.winner.malloc
      assert_match(/jemalloc was ahead, but is out: its p99 is/, text_of(tuning))
    end

    def test_settings_are_printed_only_if_the_last_test_is_better_overall
      {
        "mixed" => ->(runner) { @last_p99 = 2.0 },
        "different" => ->(runner) { runner.body = ->(variant) { variant.name == "tuned" } },
        "inconclusive" => ->(runner) { runner.doubt = ->(variant) { "no_major_gc" if variant.name == "tuned" } }
      }.each do |verdict, trouble|
        @last_p99 = 1.0
        trouble.call(@step_runner = yjit_gains)
        tuning = tune
        json = JSON.parse(Search::TuningReport.new(tuning).json)
        assert_equal [false, verdict], json.values_at("improved", "verdict")
        assert_match(/\ANo (settings are|gain is).*(p99 is|another body|no_major_gc)/, text_of(tuning))
        refute_includes text_of(tuning), "Dockerfile"
      end
    end

    def test_the_budget_holds_where_the_pilots_of_races_take_long
      [150.0, 400.0].each do |budget_seconds|
        @step_runner = yjit_gains
        @step_runner.pilot_seconds = ->(variants) { variants.one? ? 2.0 : 15.0 * variants.size }
        tuning = tune(budget_seconds:)
        assert_operator @step_runner.now, :<=, budget_seconds
        assert_equal "yjit", tuning.winner.jit
      end
    end

    def test_a_setting_that_slows_the_jobs_is_out
      @step_runner = simulation do |variant|
        yjit?(variant) ? {"time" => 0.8, "job_time" => 0.6} : {"time" => 1.0, "job_time" => 0.4}
      end
      assert_nil tune.winner
      assert_match(/its jobs take \d+\.\d% more time/, text_of(tune))
    end

    def test_job_time_may_be_the_goal_of_an_app_that_has_jobs
      @step_runner = simulation { |variant| {"time" => 1.0, "job_time" => yjit?(variant) ? 0.3 : 0.4} }
      assert_equal "yjit", tune(goal: "job_time").winner.jit

      @step_runner = simulation { {"time" => 1.0} }
      assert_match(/ran no job/, assert_raises(InputError) { tune(goal: "job_time") }.message)
    end

    private

    def yjit?(variant) = variant.jit == "yjit"

    def simulation(noise: 0.002, &truth) = SimulatedStepRunner.new(Random.new(1), noise:, &truth)

    def yjit_gains
      simulation do |variant|
        {"time" => yjit?(variant) ? 0.8 : 1.0, "p99" => (variant.name == "tuned") ? @last_p99 || 1.0 : 1.0}
      end
    end

    def tune(budget_seconds: 900.0, goal: "time")
      experiment = Runs.plan(variants: %w[one]).experiment
      limits = {budget_seconds:, most_bytes: nil}
      Search::Tune.new(experiment, goal:, step_runner: @step_runner, notify: proc {}, **limits).call
    end

    def text_of(tuning) = Search::TuningReport.new(tuning).terminal.split.join(" ")
  end
end
