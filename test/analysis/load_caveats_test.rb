# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LoadCaveatsTest < Test
    def test_a_busy_client_and_a_lopsided_server_are_named
      assert_empty codes("client_busy_share" => 0.2, "connection_imbalance" => 1.2)
      strained = codes("client_busy_share" => 0.9, "connection_imbalance" => 2.0)
      assert_equal %w[client_saturated uneven_connections], strained
    end

    def test_a_client_that_sets_the_pace_undermines_only_equivalence
      saturated = {"client_busy_share" => 0.97}
      assert_equal %w[inconclusive better], [1.0, 0.5].map { |time| verdict(time, saturated, saturated) }
      assert_equal "equivalent", verdict(1.0, {"client_busy_share" => 0.75}, {})
    end

    def test_uneven_connections_undermine_a_gain_that_they_could_have_made
      uneven = {"connection_imbalance" => 1.5}
      assert_equal %w[inconclusive better], [0.8, 0.5].map { |time| verdict(time, uneven, {}) }
      assert_equal "equivalent", verdict(1.0, uneven, uneven)
    end

    def test_a_variant_is_better_at_a_rate_only_if_it_keeps_up
      verdicts = [100.0, 80.0].map do |served|
        run = adjusted(0.5, rate: 100.0) do |trial|
          trial.with(readings: trial.readings.merge("throughput" => (trial.variant == "plain") ? 60.0 : served))
        end
        overall = Analysis::Verdicts::Overall.all(run).first
        [overall.verdict, overall.caveats.first.clause[/\Aplain served 60.0/]]
      end
      assert_equal [["better", "plain served 60.0"], ["inconclusive", "plain served 60.0"]], verdicts
    end

    def test_an_old_puma_undermines_only_a_percentile
      verdicts = %w[time p99].map do |metric|
        run = Runs.noisy({"plain" => {}, "yjit" => {metric => 0.5}}, primary: [metric])
        Analysis::Verdicts::Overall.all(with_stored(run, "keep_alive_tail")).first.verdict
      end
      assert_equal %w[better inconclusive], verdicts
    end

    def test_one_request_at_a_time_can_show_a_malloc_to_be_equivalent_but_not_threads
      verdicts = [{"malloc" => "jemalloc"}, {"server" => {"threads" => 8}}].map do |setup|
        run = Runs.noisy({"plain" => {}, "yjit" => {}}, noise: 0.001, setups: {"yjit" => setup})
        Analysis::Verdicts::Overall.all(with_stored(run, "needs_concurrency")).first.verdict
      end
      assert_equal %w[equivalent inconclusive], verdicts
    end

    def test_verdicts_that_differ_by_seed_are_doubted
      agreements = [%w[worse worse], %w[worse inconclusive], %w[worse equivalent]].map do |verdicts|
        by_seed = [1, 2].zip(verdicts).to_h
        Analysis::Agreement.new(workload: "forum", variant: "b", metric: "time", verdicts: by_seed)
      end
      answers = agreements.map { |agreement| [agreement.holds, agreement.caveat&.code] }
      assert_equal [[true, nil], [nil, nil], [false, "seeds_disagree"]], answers
    end

    private

    def with_stored(run, code)
      caveat = Caveat.new(code:, message: "", workload: "forum", variant: "yjit")
      run.with(pilots: [run.pilots.first.with(caveats: [caveat])])
    end

    # Of a variant that takes so many times as long, given the diagnostics of both sides.
    def verdict(time, baseline, variant)
      run = adjusted(time) { |trial| trial.with(diagnostics: (trial.variant == "plain") ? baseline : variant) }
      Analysis::Verdicts::Overall.all(run).first.verdict
    end

    def adjusted(time, rate: nil, &change)
      run = Runs.noisy({"plain" => {}, "yjit" => {"time" => time}}, noise: 0.001)
      experiment = run.experiment.with(workloads: [run.experiment.workloads.first.with(rate:)])
      rounds = run.rounds.map { |round| round.with(trials: round.trials.map(&change)) }
      run.with(plan: run.plan.with(experiment:), rounds:)
    end

    def codes(diagnostics)
      run = Runs.noisy
      rounds = run.rounds.map { |round| round.with(trials: round.trials.map { |trial| trial.with(diagnostics:) }) }
      Analysis::RunCaveats.of(run.with(rounds:)).map(&:code)
    end
  end
end
