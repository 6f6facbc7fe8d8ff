# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TuneTest < Test
    MB = Runs::MB

    def test_gains_of_several_kinds_are_combined_and_confirmed_on_longer_rounds
      tuning = tune do |variant|
        malloc_factor = (variant.malloc == "tcmalloc") ? 0.9 : 1
        readings(time: yjit_factor(variant) * malloc_factor)
      end
      assert_equal %w[yjit tcmalloc better], [tuning.winner.jit, tuning.winner.malloc, tuning.confirmation.verdict]
      assert_equal 1200, @step_runner.experiments.last.workloads.first.actions
      assert_equal ["throughput"], modes_that_tried("mimalloc")
    end

    def test_where_nothing_is_better_a_gain_is_claimed_at_most_5_percent_of_the_time
      claims = (1..100).count { |seed| tune(seed:, noise: 0.1) { readings }.winner }
      assert_operator claims, :<=, 5
    end

    def test_settings_that_do_nothing_seldom_ride_along_with_a_real_gain
      riders = (1..40).sum do |seed|
        tuning = tune(seed:, noise: 0.01) { |variant| readings(time: yjit_factor(variant)) }
        tuning.changes.size - 1
      end
      assert_operator riders, :<=, 5
    end

    def test_of_two_that_are_about_as_fast_the_leaner_wins
      assert_equal ["YJIT in 32 MB"], changes_when_capped_yjit_takes(0.803)
      assert_equal ["YJIT"], changes_when_capped_yjit_takes(0.83)
    end

    def test_a_candidate_that_crashes_or_is_too_large_is_recorded_and_the_search_goes_on
      tuning = tune(most_bytes: 150 * MB) do |variant|
        crash(variant, "it died") if variant.malloc == "jemalloc"

        plain_yjit?(variant) ? readings(time: 0.7, megabytes: 400) : readings(time: yjit_factor(variant))
      end
      assert_equal({"YJIT" => "it is over the memory limit", "jemalloc" => "it died"}, problems_of(tuning))

      recipe = Search::Recipe.new(tuning.winner, baseline: tuning.baseline)
      assert_includes recipe.dockerfile, 'ENV RUBYOPT="--yjit --yjit-exec-mem-size=32"'
    end

    def test_a_crash_does_not_drop_a_candidate_whose_name_begins_alike
      tuning = tune do |variant|
        crash(variant, "forum under variant YJIT in 32 MB died") if variant.name == "YJIT in 32 MB"

        readings(time: yjit_factor(variant))
      end
      assert_equal ["YJIT in 32 MB"], problems_of(tuning).keys
      assert_includes tuning.changes, "YJIT"
    end

    def test_a_failure_that_blames_no_variant_drops_all_of_its_race
      tuning = tune { |variant| (variant.name == "YJIT") ? raise(MeasureError, "no port") : readings }
      assert_equal({"YJIT" => "no port", "YJIT in 32 MB" => "no port"}, problems_of(tuning))
    end

    def test_a_crash_of_the_best_settings_so_far_ends_the_search
      error = assert_raises(MeasureError) do
        tune { |variant| (variant.name == Search::CandidateRace::HOLDER) ? crash(variant, "it died") : readings }
      end
      assert_equal "it died", error.message
    end

    def test_settings_that_are_as_good_are_a_result
      tuning = tune(noise: 0.001) { readings }
      assert_match(/\AYour settings are already as good/, Search::TuningReport.new(tuning).terminal)
    end

    def test_limits_that_cannot_be_kept_are_refused
      assert_match(/already takes/, assert_raises(InputError) { tune(most_bytes: 50 * MB) { readings } }.message)
      assert_match(/too short/, assert_raises(InputError) { tune(budget_seconds: 20.0) { readings } }.message)
    end

    def test_the_sizes_of_the_apps_own_puma_are_the_baselines_and_so_no_gain
      deployed = ServerSettings.new(workers: 2, threads: 5)
      step_runner = SimulatedStepRunner.new(Random.new(1), noise: 0.001) do |variant|
        server = variant.server.over(ServerSettings.new(workers: 0, threads: 3))
        CapacityTrials.truth(server, cpu: 0.01, wait: 0.04).merge("p99" => 0.3)
      end
      experiment = Runs.plan(variants: %w[one]).experiment
      settings = {goal: "throughput", budget_seconds: 900.0, most_bytes: nil, step_runner:, notify: proc {}}
      assert_equal deployed, Search::Tune.new(experiment, **settings).call.winner.server
      assert_includes step_runner.step_names, "heat"

      step_runner.puma_sizes = deployed
      assert_empty Search::Tune.new(experiment, **settings).call.changes
    end

    private

    # The block gives a variant's true readings.
    def tune(seed: 1, noise: 0.005, most_bytes: nil, budget_seconds: 900.0, &truth)
      @step_runner = SimulatedStepRunner.new(Random.new(seed), noise:, &truth)
      experiment = Runs.plan(variants: %w[one]).experiment
      limits = {budget_seconds:, most_bytes:}
      Search::Tune.new(experiment, goal: "time", step_runner: @step_runner, notify: proc {}, **limits).call
    end

    def readings(time: 1.0, megabytes: 100) = {"time" => time, "pss" => megabytes * MB}

    def yjit_factor(variant) = (variant.jit == "yjit") ? 0.8 : 1.0

    def plain_yjit?(variant) = variant.jit == "yjit" && variant.ruby_flags.empty?

    def crash(variant, message) = raise(MeasureError.new(message, variant: variant.name))

    def problems_of(tuning) = tuning.entrants.select(&:problem).to_h { |entrant| [entrant.name, entrant.problem] }

    def modes_that_tried(candidate)
      experiments = @step_runner.experiments.select { |experiment| experiment.variants.map(&:name).include?(candidate) }
      experiments.map { |experiment| experiment.workloads.first.mode }.uniq
    end

    def changes_when_capped_yjit_takes(time)
      tuning = tune(noise: 0.0005) do |variant|
        next readings unless variant.jit == "yjit"

        plain_yjit?(variant) ? readings(time: 0.8, megabytes: 360) : readings(time:, megabytes: 140)
      end
      tuning.changes
    end
  end
end
