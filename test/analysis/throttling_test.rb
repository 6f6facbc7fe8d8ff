# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ThrottlingTest < Test
    def test_stops_that_could_explain_a_result_withhold_its_verdict
      [[0.9, 0.15, 0.0], [0.9, 0.4, 0.4], [1.0, 0.0, 0.1]].each do |ratio, *shares|
        overall = overall_of(ratio, *shares)
        assert_equal "inconclusive", overall.verdict
        assert_match(/CPU quota stopped it for up to #{(shares.max * 100).round}%/, overall.reasons.join)
        assert_match(/Give the container a quota of whole CPUs/, overall.doubts.first.message)
      end
    end

    def test_a_result_beyond_the_stops_stands_with_a_listed_caveat
      verdicts = {[0.5, 0.2, 0.2] => "better", [0.9, 0.0, 0.3] => "better", [1.0, 0.005, 0.005] => "equivalent"}
      verdicts.each do |given, verdict|
        overall = overall_of(*given)
        assert_equal [verdict, ["cpu_throttled"]], [overall.verdict, overall.caveats.map(&:code)]
      end
    end

    def test_a_loss_that_stops_could_explain_carries_the_doubt
      assert_equal ["cpu_throttled"], overall_of(1.1, 0.0, 0.2).doubts.map(&:code)
    end

    def test_a_trace_of_them_is_no_caveat
      assert_empty overall_of(1.0, 0.001, 0.0).caveats
    end

    def test_any_stops_undermine_a_tail_and_none_cpu_time_or_memory
      assert_equal "inconclusive", overall_of(0.5, 0.01, 0.0, metric: "p99").verdict
      %w[cpu_time pss].each { |metric| assert_equal "better", overall_of(0.9, 0.5, 0.5, metric:).verdict }
    end

    def test_the_stops_of_jobs_and_of_requests_bear_on_their_own_times
      diagnostics = %w[throttled_share job_throttled_share]
      verdicts = diagnostics.product(%w[time job_time]).map do |diagnostic, metric|
        overall_of(0.9, 0.5, 0.5, metric:, diagnostic:).verdict
      end
      assert_equal %w[inconclusive better better inconclusive], verdicts
    end

    private

    def overall_of(ratio, *shares, metric: "time", diagnostic: "throttled_share")
      series = {"plain" => [1.0] * 5, "yjit" => [0.999, 1.0, 1.001, 1.0, 1.0].map { |noise| noise * ratio }}
      run = Runs.of(series, metric:, primary: [metric])
      rounds = run.rounds.map do |round|
        trials = round.trials.zip(shares).map { |trial, share| trial.with(diagnostics: {diagnostic => share}) }
        round.with(trials:)
      end
      Analysis::Verdicts::Overall.all(run.with(rounds:)).first
    end
  end
end
