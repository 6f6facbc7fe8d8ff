# frozen_string_literal: true

require "test_helper"

module Railgauge
  # test/system/report_page_test.rb draws the page in a browser.
  class HtmlReportTest < Test
    def test_the_page_does_not_grow_with_the_requests
      small, large = [500, 20_000].map { |count| page(run_with_requests(count)).bytesize }
      assert_in_delta small, large, 1000
      assert_operator large, :<, 3_000_000
    end

    def test_a_verdict_is_the_class_of_its_cell
      assert_includes page(Runs.noisy), '<td class="words better">better</td>'
    end

    def test_names_that_read_like_headings_are_only_names
      run = Runs.noisy({"name" => {}, "verdict" => {}}, workloads: %w[verdict])
      body = page(run)[%r{<main>.*?</main>}m]
      classes = body.scan(/<td class="([^>]*)">/).flatten.uniq
      assert_empty classes - ["words", *Comparison::VERDICTS.map { |verdict| "words #{verdict}" }]
    end

    def test_the_script_reads_the_cells_of_each_kind_of_row_in_their_order
      script = File.read(File.join(Reports::Document::ASSETS, "report_charts.js"), encoding: "UTF-8")
      %w[interval dated_interval point bar segment dot].each do |kind|
        row_class = Reports::Charts.const_get(Autoload.constant_name(kind))
        cells = JSON.parse(script[/const #{kind.upcase} = (\[.*\]);/, 1])
        assert_equal row_class.fields.map(&:to_s), cells
      end
    end

    private

    def page(run) = Reports::Html.new(Analysis::Findings.of(run)).to_s

    def run_with_requests(count)
      durations = Array.new(count) { |index| 0.001 + index * 0.01 / count }
      run = Runs.noisy(rounds: 2)
      rounds = run.rounds.map do |round|
        round.with(trials: round.trials.map { |trial| trial.with(durations:) })
      end
      run.with(rounds:)
    end
  end
end
