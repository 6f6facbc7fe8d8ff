# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SummedRssTest < Test
    MB = Runs::MB
    SIZES = {
      "plain" => {"time" => 0.01, "pss" => 200 * MB, "rss" => 232 * MB, "peak_rss" => 232 * MB},
      "forked" => {"time" => 0.01, "pss" => 216 * MB, "rss" => 573 * MB, "peak_rss" => 573 * MB}
    }.freeze
    FORKED = {diagnostics: {"rss_beside_largest" => 400 * MB}}.freeze

    def test_a_sum_over_processes_is_described_and_not_compared
      findings = Analysis::Findings.of(run_with(FORKED))
      assert_equal %w[time pss], findings.comparisons.map(&:metric)
      assert_includes findings.descriptions_of("forum", "forked").map(&:metric), "rss"
    end

    def test_the_first_sentence_does_not_fall_back_on_it
      run = run_with(FORKED, without: "pss")
      refute_match(/memory/, Reports::Prose::Headlines.new(Analysis::Findings.of(run)).to_a.join)
    end

    def test_a_waiting_shell_does_not_count
      assert_includes compared(diagnostics: {"rss_beside_largest" => 2 * MB}), "peak_rss"
    end

    def test_a_stored_run_is_known_by_its_workers_or_its_samples
      assert_equal %w[time pss], compared(proofs: [{"server" => {"workers" => 4}}])
      worker = {"pss" => 20 * MB, "rss" => 50 * MB, "private" => 10 * MB}
      sample = {"at" => 1, "pss" => 40 * MB, "rss" => 100 * MB, "workers" => [worker, worker]}
      assert_equal %w[time pss], compared(memory: [sample])
      assert_includes compared(proofs: [{"server" => {"workers" => 0}}]), "rss"
    end

    def test_as_the_primary_metric_it_is_refused_and_a_stored_run_says_why_it_has_no_verdict
      run = run_with(FORKED, primary: ["rss"])
      check = Checks::SummedPages.new(run.experiment, folder: scratch)
      slots = [Struct.new(:workload).new(run.experiment.workloads.first)]
      error = assert_raises(InputError) { check.after_round(slots, run.rounds.first) }
      assert_match(/rss can get no verdict on forum: variant forked runs several processes/, error.message)
      overall = Analysis::Verdicts::Overall.all(run).first
      assert_equal ["inconclusive", %w[summed_rss]], [overall.verdict, overall.doubts.map(&:code)]
    end

    private

    def compared(fields) = Analysis::Comparisons.new(run_with(fields), "forum").all.map(&:metric)

    # The fields are those of the forked variant's trials.
    def run_with(fields, without: nil, **settings)
      run = Runs.build(rounds: 5, variants: SIZES.keys, **settings) { |name| SIZES.fetch(name).except(without) }
      rounds = run.rounds.map { |round| round.with(trials: [round.trials.first, round.trials.last.with(**fields)]) }
      run.with(rounds:)
    end
  end
end
