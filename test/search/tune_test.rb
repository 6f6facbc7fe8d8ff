# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TuneTest < Test
    MB = Runs::MB

    def test_gains_of_several_kinds_are_combined_and_confirmed_on_longer_rounds
      found = tune { |variant| {"time" => ((variant.jit == "yjit") ? 0.8 : 1) * ((variant.malloc == "tcmalloc") ? 0.9 : 1), "pss" => 100 * MB} }
      assert_equal %w[yjit tcmalloc better], [found.winner.jit, found.winner.malloc, found.confirmation.verdict]
      assert_equal 1200, @lab.experiments.last.workloads.first.actions
      assert_equal ["throughput"], @lab.experiments.select { |each| each.variants.any? { |variant| variant.name == "mimalloc" } }.map { |each| each.workloads.first.mode }.uniq
    end

    def test_where_nothing_is_better_a_gain_is_claimed_at_most_5_percent_of_the_time
      claims = (1..100).count { |seed| tune(seed:, noise: 0.1) { {"time" => 1.0, "pss" => 100 * MB} }.winner }
      assert_operator claims, :<=, 5
    end

    def test_settings_that_do_nothing_seldom_ride_along_with_a_real_gain
      riders = (1..40).sum { |seed| tune(seed:, noise: 0.01) { |variant| {"time" => (variant.jit == "yjit") ? 0.8 : 1.0, "pss" => MB} }.changes.size - 1 }
      assert_operator riders, :<=, 5
    end

    def test_of_two_that_are_about_as_fast_the_leaner_wins
      changes = [0.803, 0.83].map do |capped|
        tune(noise: 0.0005) { |variant| %w[time pss].zip({"yjit" => variant.ruby_flags.empty? ? [0.8, 360 * MB] : [capped, 140 * MB]}.fetch(variant.jit, [1.0, 100 * MB])).to_h }.changes
      end
      assert_equal [["YJIT in 32 MB"], ["YJIT"]], changes
    end

    def test_a_candidate_that_crashes_or_is_too_large_is_recorded_and_the_search_goes_on
      found = tune(most_bytes: 150 * MB) do |variant|
        raise MeasureError.new("it died", variant: variant.name) if variant.malloc == "jemalloc"

        {"time" => (variant.jit == "yjit") ? 0.8 - 0.1 * (1 - variant.ruby_flags.size) : 1.0, "pss" => ((variant.jit == "yjit" && variant.ruby_flags.empty?) ? 400 : 100) * MB}
      end
      assert_equal({"YJIT" => "it is over the memory limit", "jemalloc" => "it died"}, found.entrants.select(&:problem).to_h { |each| [each.name, each.problem] })
      assert_includes Search::Recipe.new(found.winner.with(malloc: nil)).dockerfile, 'ENV RUBYOPT="--yjit --yjit-exec-mem-size=32"'
    end

    def test_a_crash_does_not_drop_a_candidate_whose_name_begins_alike
      found = tune do |variant|
        if variant.name == "YJIT in 32 MB"
          raise MeasureError.new("forum under variant YJIT in 32 MB died", variant: variant.name)
        end

        {"time" => (variant.jit == "yjit") ? 0.8 : 1.0, "pss" => MB}
      end
      assert_equal ["YJIT in 32 MB"], found.entrants.select(&:problem).map(&:name)
      assert_includes found.changes, "YJIT"
    end

    def test_settings_that_are_as_good_are_a_result
      assert_match(/\AYour settings are already as good/, Search::TuningReport.new(tune(noise: 0.001) { {"time" => 1.0, "pss" => MB} }).terminal)
    end

    def test_limits_that_cannot_be_kept_are_refused
      truth = proc { {"time" => 1.0, "pss" => 100 * MB} }
      assert_match(/already takes/, assert_raises(InputError) { tune(most_bytes: 50 * MB, &truth) }.message)
      assert_match(/too short/, assert_raises(InputError) { tune(budget_seconds: 20.0, &truth) }.message)
    end

    private

    def tune(seed: 1, noise: 0.005, most_bytes: nil, budget_seconds: 900.0, &truth)
      @lab = SimulatedLab.new(Random.new(seed), noise:, &truth)
      Search::Tune.new(Runs.plan(variants: %w[one]).experiment, goal: "time", budget_seconds:, most_bytes:, lab: @lab, notify: proc {}).call
    end
  end
end
