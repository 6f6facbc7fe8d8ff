# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CommentTest < Test
    include InProcess

    SLOW = {name: "Review#author", file: "/app/app/models/review.rb", line: 4, app: {wall_s: 0.01, objects: 90}}.freeze
    GAINED = {name: "Preloader#call", file: "/gems/preloader.rb", line: 9, self: {wall_s: -0.001, objects: -50}}.freeze

    def test_a_loss_has_its_actions_queries_methods_and_missed_lines
      store(PullRequestRuns.worse)
      explain([GAINED, SLOW])
      golden = File.join(FIXTURES, "reports/comment.md")
      File.write(golden, comment) if ENV["UPDATE_GOLDEN"]
      assert_equal File.read(golden, encoding: "UTF-8"), comment
    end

    def test_a_query_that_several_actions_share_is_listed_once
      run = PullRequestRuns.worse
      traced = run.pilots.first.changes.first
      shown = traced.queries.first
      twin = shown.with(action: "twin", changes: shown.changes.map { |change| change.with(action: "twin") })
      pilot = run.pilots.first.with(changes: [traced.with(queries: [shown, twin])])
      assert_equal 1, text_of(run.with(pilots: [pilot])).scan("times (and in 1 more action), at").size
    end

    def test_no_change_takes_a_few_lines
      actions = {index: {time: 10, queries: 3}, show: {time: 5, queries: 2}}
      run = ActionRuns.of(actions, actions)
      text = text_of(run.with(pilots: [run.pilots.first.with(work_checked: true)]))
      assert_equal ["### Railgauge: equivalent", 3], [text.lines(chomp: true).first, text.split("\n\n").size]
    end

    def test_an_action_that_breaks_its_guard_comes_before_larger_gains
      before = {index: {time: 100}, checkout: {time: 5}}
      text = text_of(ActionRuns.of(before, {index: {time: 50}, checkout: {time: 15}}))
      assert_match(/\A### Railgauge: mixed\n.*\| checkout \|.*\| index \|/m, text)
    end

    def test_a_workload_without_a_result_keeps_the_title_from_good_news
      run = Runs.noisy(workloads: %w[forum shop])
      run = run.with(rounds: run.rounds_of("forum"), failures: [Failure.new(workload: "shop", cause: "it crashed")])
      assert_match(/\A### Railgauge: inconclusive\n.*shop was given up: it crashed/m, text_of(run))
    end

    def test_methods_are_left_out_if_they_explain_something_else_or_their_file_is_damaged
      store(PullRequestRuns.worse)
      explain([SLOW], baseline: "other")
      refute_includes comment, "Methods"
      ["{", "[]", '{"workload": "shop"}', "\xFF"].each do |damaged|
        write("run/explain.json", damaged)
        assert_match(/\A### Railgauge: worse/, comment)
      end
      explain([SLOW])
      assert_includes comment, "Review#author"
      refute_includes comment("--baseline", "after"), "Methods"
    end

    def test_any_run_fits_a_screen
      texts = {"wide" => "語" * 300, "marked" => "e#{"\u0301" * 1000}", "escaped" => "@ a " * 200, "plain" => ""}
      texts.each do |kind, filler|
        run = PullRequestRuns.troubled(size: 6) { |text| "#{filler}#{text}#{filler}" }
        culprit = Reports::Comments::Blame::Culprit.new(name: "m#{filler}", place: "f#{filler}", cost: "+1 ms")
        culprits = [culprit] * 99
        blame = Reports::Comments::Blame.new(workload: "shop", baseline: "before", variant: "after", culprits:)
        text = Reports::Comment.new(Analysis::Findings.of(run), blame:).to_s
        assert_fits text, kind
        assert_equal 6, text.scan(/^\*\*.*\(\d+ not shown\)/).size, text
      end
      variants = Array.new(8) { |index| ["v#{index}", {"time" => 1 + index / 10.0}] }.to_h
      assert_fits text_of(Runs.noisy(variants, workloads: %w[a b c d], rounds: 3)), "many results"
    end

    private

    def comment(*options) = call("report", "run", "--format", "comment", *options).out

    def text_of(run) = Reports::Comment.new(Analysis::Findings.of(run)).to_s

    def explain(methods, baseline: "before")
      write("run/explain.json", JSON.generate(workload: "shop", baseline:, variant: "after", methods:))
    end

    def assert_fits(text, kind)
      rows = text.lines(chomp: true).sum { |line| [(Reports::Text.width(line) / 100.0).ceil, 1].max }
      assert_operator rows, :<=, 55, kind
      assert_operator text.size, :<=, 6000, kind
    end
  end
end
