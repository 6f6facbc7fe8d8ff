# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LoadCaveatsTest < Test
    def test_a_busy_client_and_a_lopsided_server_are_named
      assert_empty codes("client_busy_share" => 0.2, "connection_imbalance" => 1.2)
      assert_equal %w[client_saturated uneven_connections], codes("client_busy_share" => 0.9, "connection_imbalance" => 2.0)
    end

    def test_verdicts_that_differ_by_seed_are_doubted
      agreements = [%w[worse worse], %w[worse inconclusive], %w[worse equivalent]].map do |verdicts|
        Analysis::Agreement.new(workload: "forum", variant: "b", metric: "time", verdicts: [1, 2].zip(verdicts).to_h)
      end
      assert_equal [[true, nil], [nil, nil], [false, "seeds_disagree"]], agreements.map { |each| [each.holds, each.caveat&.code] }
    end

    private

    def codes(diagnostics)
      run = Runs.noisy
      Analysis::RunCaveats.of(run.with(rounds: run.rounds.map { |round| round.with(trials: round.trials.map { |trial| trial.with(diagnostics:) }) })).map(&:code)
    end
  end
end
