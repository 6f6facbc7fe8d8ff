# frozen_string_literal: true

require "test_helper"

module Railgauge
  class WhatChangedReportTest < Test
    include InProcess

    SQL = "SELECT * FROM users WHERE id < ?"
    QUERIES = {"create" => [4, 10, {sql: SQL, file: "app/a.rb", line: 3, baseline: 1, count: 7}]}.freeze
    MISSED = {"app/b.rb" => {missed: [4, 5, 6, 9], routes: ["GET /b"], tests: ["test/b_test.rb"]}}.freeze
    LINES = {"app/a.rb" => {ran: [3]}, **MISSED}.freeze

    def test_every_format_shows_them_from_a_stored_run
      store(traced(1.3, queries: QUERIES, lines: LINES))
      assert_includes report("terminal"), <<~TEXT
        Queries that changed from main to topic on forum:
          create: 4 to 10 queries
            + 1 to 7 at app/a.rb:3: #{SQL}

        1 of the 5 changed lines of topic ran. These did not:
          app/b.rb:4-6, 9 · try GET /b, or see test/b_test.rb
      TEXT
      assert_match(/create: 4 to 10 queries\n\n```diff\n\+ 1 to 7 at .*id < \?\n```.*b\.rb.*4-6.*9/m,
        report("markdown"))
      assert_match(%r{create: 4 to 10 queries.*id &lt; \?.*app/b\.rb:4-6, 9.*</header>}m, report("html"))
    end

    def test_the_json_has_the_promised_fields
      store(traced(1.3, queries: QUERIES, lines: LINES))
      json = valid(report("json"))
      query = {workload: "forum", variant: "topic", action: "create", sql: SQL, file: "app/a.rb", line: 3}
      assert_equal [query.merge(baseline: 1, count: 7).transform_keys(&:to_s)], json["query_changes"]
      assert_equal({"variant" => "topic", "file" => "app/b.rb", "ran" => [], "missed" => [4, 5, 6, 9]},
        json["changed_lines"].last)
      assert_equal [["topic", "app/b.rb", ["GET /b"], ["test/b_test.rb"]]], json["ways_to_reach"].map(&:values)
      assert_empty valid(report("json", "--baseline", "topic")).keys & %w[query_changes changed_lines]
    end

    def test_a_change_that_never_ran_is_inconclusive_unless_it_is_a_loss
      {0.7 => "inconclusive", 1.0 => "inconclusive", 1.3 => "worse"}.each do |time, verdict|
        findings = Analysis::Findings.of(traced(time, lines: MISSED))
        assert_equal [[verdict], ["change_not_run"]], [findings.verdicts.map(&:verdict), findings.caveats.map(&:code)]
        assert_equal "None of the lines that differ between main and topic ran in 48 actions of forum, so this " \
          "result says nothing about the change to app/b.rb.", Reports::Prose::Headlines.new(findings).to_a.first
      end
      assert_equal ["better"], Analysis::Findings.of(traced(0.7, lines: LINES)).verdicts.map(&:verdict)
    end

    def test_a_line_that_any_workload_ran_is_not_missed
      run = TracedRuns.of(Runs.build(rounds: 3, workloads: %w[a b]) { {"time" => 1.0} }, lines: MISSED)
      other = TracedRuns.of(run, lines: {"app/b.rb" => {ran: [4, 5], missed: [6, 9]}})
      findings = Analysis::Findings.of(run.with(pilots: [run.pilots.first, other.pilots.last]))
      assert_equal [[[4, 5], [6, 9]]], findings.changed_lines.map { |own| [own.ran, own.missed] }
      assert_equal ["a"], findings.unrun_changes.map(&:workload)
    end

    def test_a_round_that_loads_more_than_was_traced_withdraws_the_lines
      run = traced(1.0, lines: MISSED)
      unopened = Caveat.new(code: "change_not_run", message: "Not loaded.", workload: "forum", variant: "topic")
      run = run.with(pilots: run.pilots.map { |pilot| pilot.with(caveats: [unopened]) })
      assert_equal ["Not loaded."], Analysis::Findings.of(run).caveat_messages

      findings = Analysis::Findings.of(run.with(rounds: run.rounds.map { |own| own.with(changes_loaded: ["topic"]) }))
      assert_empty findings.caveats + findings.changed_lines
    end

    def test_merged_shards_keep_them
      run = traced(1.3, queries: QUERIES, lines: LINES)
      untraced = run.with(pilots: run.pilots.map { |pilot| pilot.with(changes: []) })
      assert_equal run.pilots, Store::ShardUnion.new({"one" => untraced, "two" => run}).run.pilots
    end

    private

    def traced(time, **seen) = TracedRuns.of(Runs.noisy({"main" => {}, "topic" => {"time" => time}}), **seen)

    def report(format, *options)
      return Reports::Html.new(findings).to_s if format == "html"

      call("report", File.join(scratch, "run"), "--format", format, *options).out
    end

    def findings = Analysis::Findings.of(Store::RunFolder.new(File.join(scratch, "run")).read)
  end
end
