# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ReportHardCasesTest < Test
    HOSTILE = "a\e[2J\a\u009b\u202e\r\nb\xFF"

    def test_a_run_with_nothing_in_it
      findings = Analysis::Findings.of(Run.new(plan: Runs.plan))
      assert_equal "This run is unfinished, so its results may still change.\nNo round of forum has finished.\n", terminal(findings)
      assert_equal [false, [], []], json(findings).values_at("complete", "comparisons", "descriptions")
    end

    def test_control_characters_and_bad_bytes_do_not_reach_the_terminal
      setups = {HOSTILE => {"ruby" => HOSTILE, "malloc" => HOSTILE, "rails_env" => HOSTILE, "gc" => {"key" => HOSTILE}}}
      run = Runs.noisy({"plain" => {}, HOSTILE => {}}, workloads: [HOSTILE], name: HOSTILE, setups:)
      findings = Analysis::Findings.of(run).with(caveats: [Caveat.new(code: "x", message: "#{HOSTILE} é".b)])
      [terminal(findings), Reports::Json.new(findings).to_s, Reports::Interim.line(findings.comparisons)].each do |text|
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
      assert_includes terminal(Analysis::Findings.of(Runs.of({"a" => [1.0] * 5, "b" => [2.0] * 5}))), "exactly +100.0% in every round"
    end

    def test_the_interim_line_names_only_what_differs
      assert_equal "", Reports::Interim.line([])
      assert_equal "b +100.0%", interim(Runs.of({"a" => [1.0], "b" => [2.0]}))
      assert_equal "b 0.0% [-8.4, +9.1]", interim(Runs.of({"a" => [100.0, 102.0, 98.0], "b" => [99.0, 104.0, 97.0]}))
      assert_match(/\Ayjit time -\S+ \[.*\] · yjit p99 /, interim(Runs.noisy(primary: %w[time p99])))
      assert_match(/\Aforum yjit -\S+ \[.*\] · shop yjit /, interim(Runs.noisy(workloads: %w[forum shop])))
    end

    def test_quantities_take_a_fitting_unit
      {
        [0.000_045_6, "s"] => "45.6 µs", [0.000_999_9, "s"] => "1.00 ms", [12.34, "s"] => "12.3 s", [0.0, "s"] => "0 µs",
        [1_234_567.8, "count"] => "1,234,568", [0.5, "count"] => "0.500", [118 * Runs::MB, "B"] => "118 MB", [3e9, "B"] => "2.79 GB"
      }.each { |arguments, text| assert_equal text, Reports::Numbers.quantity(*arguments) }
      assert_equal ["48 s", "4 min 5 s", "2 h 1 min"], [48.2, 245.0, 7290.0].map { |seconds| Reports::Numbers.duration(seconds) }
      assert_equal %w[0% 2% 100% 98.75%], [0.0, 0.02, 1.0, 0.9875].map { |fraction| Reports::Numbers.percent(fraction) }
    end

    private

    def terminal(findings) = Reports::Terminal.new(findings).to_s

    def json(findings) = JSON.parse(Reports::Json.new(findings).to_s)

    def interim(run) = Reports::Interim.line(Analysis::Findings.of(run).comparisons)
  end
end
