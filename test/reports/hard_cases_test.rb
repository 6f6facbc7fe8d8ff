# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ReportHardCasesTest < Test
    HOSTILE = "a\e[2J\a\u009b\u202e\r\nb\xFF"

    def test_a_run_with_nothing_in_it
      findings = Analysis::Findings.of(Run.new(plan: Runs.plan))
      assert_equal <<~TEXT, terminal(findings)
        This run is unfinished, so its results may still change.
        No round of forum has finished.
      TEXT
      assert_equal [false, [], []], json(findings).values_at("complete", "comparisons", "descriptions")
    end

    def test_control_characters_and_bad_bytes_do_not_reach_the_terminal
      setup = {"ruby" => HOSTILE, "malloc" => HOSTILE, "rails_env" => HOSTILE, "gc" => {"key" => HOSTILE}}
      run = Runs.noisy({"plain" => {}, HOSTILE => {}}, workloads: [HOSTILE], name: HOSTILE, setups: {HOSTILE => setup})
      findings = Analysis::Findings.of(run).with(caveats: [Caveat.new(code: "x", message: "#{HOSTILE} é".b)])
      texts = [terminal(findings), Reports::Json.new(findings).to_s, Reports::Interim.line(findings.comparisons)]
      texts.each do |text|
        assert_predicate text, :valid_encoding?
        refute_match(/[\p{Cc}\u202e]/, text.delete("\n"))
      end
      assert_includes terminal(findings), "- a\\e[2J\\a\\u009B\\u202E b\uFFFD é"
      assert_equal HOSTILE.scrub, json(findings).fetch("name")
    end

    def test_an_enormous_interval_is_still_a_number
      run = Runs.of({"a" => [1.0, 1.0], "b" => [1e-3, 1e3]})
      findings = Analysis::Findings.of(run.with(plan: run.plan.with(level: 0.99999, host: {"load" => Float::NAN})))
      assert_kind_of Float, json(findings).dig("comparisons", 0, "high")
      assert_nil json(findings).dig("host", "load")
      assert_includes terminal(findings), "[-100.0, >9999]"
    end

    def test_one_round_has_a_null_interval_and_says_why
      findings = Analysis::Findings.of(Runs.of({"a" => [1.0], "b" => [2.0]}))
      comparison = json(findings).fetch("comparisons").first
      assert_equal [2.0, nil, nil], comparison.fetch_values("ratio", "low", "high")
      refute_includes comparison, "rounds_needed"
      assert_includes terminal(findings), "one round gives no interval"
    end

    def test_a_clock_that_repeats_exactly_is_named_as_the_reason
      findings = Analysis::Findings.of(Runs.of({"a" => [1.0] * 5, "b" => [2.0] * 5}))
      assert_includes terminal(findings), "exactly +100.0% in every round"
    end

    def test_the_interim_line_names_only_what_differs
      assert_equal "", Reports::Interim.line([])
      assert_equal "b +100.0%", interim(Runs.of({"a" => [1.0], "b" => [2.0]}))
      assert_equal "b 0.0% [-12.2, +13.9]", interim(Runs.of({"a" => [100.0, 102.0, 98.0], "b" => [99.0, 104.0, 97.0]}))
      assert_match(/\Ayjit time -\S+ \[.*\] · yjit p99 /, interim(Runs.noisy(primary: %w[time p99])))
      assert_match(/\Aforum yjit -\S+ \[.*\] · shop yjit /, interim(Runs.noisy(workloads: %w[forum shop])))
    end

    def test_json_passes_on_keys_of_a_set_up_that_it_does_not_know
      report = json(Analysis::Findings.of(Runs.noisy(setups: {"plain" => {"added_later" => nil}})))
      assert_includes report.dig("workloads", 0, "variants", 0, "setup"), "added_later"
    end

    def test_a_geometric_mean_with_no_spread_has_a_null_interval
      run = Runs.of({"a" => [1.0] * 5, "b" => [2.0] * 5}, workloads: %w[forum shop], max_rounds: 5)
      geomean = json(Analysis::Findings.of(run)).fetch("geomeans").first
      assert_equal [nil, nil], geomean.fetch_values("low", "high")
    end

    private

    def terminal(findings) = Reports::Terminal.new(findings).to_s

    def json(findings) = JSON.parse(Reports::Json.new(findings).to_s)

    def interim(run) = Reports::Interim.line(Analysis::Findings.of(run).comparisons)
  end
end
