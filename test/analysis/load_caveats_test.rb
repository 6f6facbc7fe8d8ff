# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LoadCaveatsTest < Test
    def test_a_busy_client_and_a_lopsided_server_are_named
      assert_empty codes("client_busy_share" => 0.2, "connection_imbalance" => 1.2)
      strained = codes("client_busy_share" => 0.9, "connection_imbalance" => 2.0)
      assert_equal %w[client_saturated uneven_connections], strained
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

    def codes(diagnostics)
      run = Runs.noisy
      rounds = run.rounds.map { |round| round.with(trials: round.trials.map { |trial| trial.with(diagnostics:) }) }
      Analysis::RunCaveats.of(run.with(rounds:)).map(&:code)
    end
  end
end
