# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PercentilesTest < Test
    TIMES = (0..100).map { |rank| 0.001 * (rank + 1) }

    def test_each_percentile_has_its_own_change
      rows = JSON.parse(Reports::Json.new(findings).to_s).fetch("percentiles").to_h { |row| [row["percent"], row] }

      assert_equal [0, 1, 5, 10, 25, 50, 75, 90, 95, 99, 100], rows.keys
      assert_in_epsilon 0.026, rows[25]["baseline_value"], 0.01
      assert_in_epsilon 1, rows[90]["ratio"], 0.01
      assert_in_epsilon 2, rows[95]["ratio"], 0.01
      assert_includes rows[100]["low"]..rows[100]["high"], 2
    end

    def test_the_terminal_has_the_table_only_where_a_percentile_is_asked_about
      refute_includes Reports::Terminal.new(findings).to_s, "Percentiles"
      assert_match(/^95 +96\.\d ms +19\d ms +\+(99|100)/, Reports::Terminal.new(findings(primary: %w[p95])).to_s)
      assert_match(/Percentiles<.summary>.*\| 100 \|/m, Reports::Markdown.new(findings).to_s)
      assert_includes Reports::Html.new(findings).to_s, ">percentile</th>"
    end

    private

    # The variant's slowest actions take twice as long.
    def findings(**settings)
      random = Random.new(1)
      run = Runs.build(rounds: 5, **settings) do |variant|
        luck = 1 + Runs.normal(random) / 500
        times = TIMES.map.with_index { |seconds, rank| seconds * luck * ((variant == "yjit" && rank > 92) ? 2 : 1) }
        Stats::Descriptive.at_each(times, Metric::SPREAD).merge("time" => Stats::Descriptive.mean(times))
      end
      Analysis::Findings.of(run)
    end
  end
end
