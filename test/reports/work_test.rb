# frozen_string_literal: true

require "csv"
require "test_helper"

module Railgauge
  class WorkReportTest < Test
    include InProcess

    BODY = Difference.new(workload: "forum", variant: "yjit", action: "GET /a", kind: "body", sample: "- 200\n+ 100")
    PIECES = ["`", "```", "~~~", "\n", "\r", "\e[2J", "</pre>", "<img src=x>", "]]>", '"', ",", "=", "\uFFFE"].freeze

    def test_every_format_shows_the_action_the_kind_and_the_lines
      store(checked([BODY]))
      title = "What differs between plain (-) and yjit (+) on forum:"
      assert_equal "#{title}\n  GET /a, in the body\n    - 200\n    + 100", report("terminal").split("\n\n").fetch(1)
      assert_includes report("markdown"), "**#{title}**\n\nGET `/a`, in the body\n\n```diff\n- 200\n+ 100\n```"
      assert_match(%r{GET /a, in the body.*- 200.*\+ 100.*</header>}m, format_of("html", checked([BODY])))
      assert_match(%r{<skipped [^>]*>What differs.*in the body\n +- 200\n +\+ 100</skipped>}m, junit(checked([BODY])))
      assert_equal [BODY.to_h.transform_keys(&:to_s)], valid(report("json")).fetch("differences")

      cells = ["different", "GET /a, in the body | - 200 | + 100"]
      assert_equal [cells], work_cells("csv")
      assert_equal [[nil, nil], cells], work_cells("trials-csv")
    end

    def test_the_same_work_takes_a_few_words
      store(checked([]))
      %w[terminal markdown].each { |format| assert_includes report(format), "The variants did the same work." }
      assert_equal [["same", nil]], work_cells("csv")

      json = valid(report("json"))
      assert_equal [[], true], [json.fetch("differences"), json.dig("workloads", 0, "work_checked")]
    end

    def test_a_run_of_the_last_release_was_not_checked
      run = Store::RunFolder.new(File.join(FIXTURES, "runs/format-1")).read
      %w[terminal markdown html].each { |format| assert_includes format_of(format, run), "The work was not checked," }
      assert_includes junit(run), "The work was not checked,"
      assert_includes format_of("csv", run), ",not checked,"

      json = valid(format_of("json", run))
      refute_includes json, "differences"
      assert_equal false, json.dig("workloads", 0, "work_checked")
    end

    def test_one_variant_alone_has_nothing_to_check
      assert_empty notes(Runs.noisy({"plain" => {}})).lines
    end

    def test_workloads_and_variants_are_named_where_they_are_not_all_alike
      run = checked([BODY], Runs.noisy({"plain" => {}, "yjit" => {}, "lean" => {}}, workloads: %w[forum shop docs]))
      run = run.with(pilots: run.pilots.map { |pilot| pilot.with(work_checked: pilot.workload != "docs") })
      assert_equal [
        "lean did the same work as the baseline on forum.",
        "The variants did the same work on shop.",
        "The work was not checked on docs, so the variants may have done different things."
      ], notes(run).sentences
    end

    def test_many_differences_are_cut_but_keep_each_kind_and_both_sides
      sample = [*["- #{"x" * 1000}"] * 50, *["+ y"] * 50].join("\n")
      bodies = Array.new(30) { |number| BODY.with(action: "GET /#{number}", sample:) }
      list = notes(checked([*bodies, BODY.with(kind: "writes")])).lists.fetch(0)
      assert_includes list.items.map(&:label), "GET /a, in the writes to the database"
      assert_equal "----++++…", list.items.fetch(0).lines.map(&:chr).join
      assert_equal "The JSON has 28 more differences.", list.rest
      assert_operator list.to_line.size, :<, 2500
    end

    def test_many_workloads_that_differ_are_named
      names = %w[a b c d e f]
      notes = notes(checked(names.map { |workload| BODY.with(workload:) }, Runs.noisy(workloads: names, rounds: 1)))
      assert_equal %w[a b c d], notes.lists.map(&:workload)
      assert_equal ["The JSON also lists the differences of yjit on e and yjit on f."], notes.sentences
    end

    def test_another_baseline_sees_the_differences_from_its_own_side
      run = Runs.noisy({"plain" => {}, "yjit" => {}, "twin" => {}, "third" => {}, "honest" => {}}, rounds: 2)
      store(checked([BODY, BODY.with(variant: "twin"), BODY.with(variant: "third", sample: "- 200\n+ 7")], run))
      json = valid(call("report", "run", "--baseline", "yjit", "--format", "json").out)
      samples = json.fetch("differences").to_h { |difference| difference.values_at("variant", "sample") }
      assert_equal({"plain" => "- 100\n+ 200", "third" => "- 100\n+ 7", "honest" => "- 100\n+ 200"}, samples)
    end

    def test_trials_with_differences_can_be_imported
      store(checked([BODY.with(sample: "- a;b;c\t\"d\"\n+ 1,5;2,5;3,5")]))
      call("report", "run", "--format", "trials-csv", "--output", "trials.csv")
      assert_in_delta 0.8, import("trials.csv").dig("comparisons", 0, "ratio"), 0.02
    end

    def test_a_sample_stays_text
      random = Random.new(14)
      findings = Analysis::Findings.of(Runs.of({"plain" => [1.0], "yjit" => [1.0]}))
      20.times do
        action, sample = Array.new(2) { Array.new(12) { PIECES.sample(random:) }.join }
        assert_only_text findings.with(run: checked([BODY.with(action:, sample:)], findings.run))
      end
    end

    private

    def assert_only_text(findings)
      list = Reports::Prose::WorkNotes.new(findings).lists.fetch(0)
      refute_match(/\p{Cc}/, list.lines.join)
      assert_equal %w[div h2 p pre span], Reports::Markup.differences(list).scan(/<(\w+)/).flatten.uniq
      refute_match(/<img|\]\]>|\uFFFE/, Reports::Junit.new(findings, fail_on: []).to_s)

      _head, *rows = CSV.parse(Reports::Csv.new(findings).to_s)
      assert_equal 1, rows.size
      refute_match(Reports::Csv::FORMULA, rows.fetch(0).last)

      fence, code = Reports::Markdown.new(findings).to_s.match(/^(`+)diff\n(.*?)^\1$/m).captures
      assert_equal list.items.fetch(0).lines, code.lines(chomp: true)
      refute_includes code, fence
    end

    def checked(differences, run = Runs.noisy)
      pilots = run.pilots.map do |pilot|
        pilot.with(work_checked: true, differences: differences.select { |one| one.workload == pilot.workload })
      end
      run.with(pilots:)
    end

    def notes(run) = Reports::Prose::WorkNotes.new(Analysis::Findings.of(run))

    def junit(run) = Reports::Junit.new(Analysis::Findings.of(run), fail_on: []).to_s

    def format_of(format, run) = Reports::Formats::TABLE.fetch(format).new(Analysis::Findings.of(run)).to_s

    def report(format) = call("report", "run", "--format", format).out

    def work_cells(format) = CSV.parse(report(format), headers: true).values_at("work", "differences").uniq
  end
end
