# frozen_string_literal: true

require "csv"
require "test_helper"

module Railgauge
  class FormatsTest < Test
    include InProcess

    NASTY = ["</script><img src=x onerror=alert(1)>", "a|b", "=1+1", "\e[2J*x*"].freeze

    def test_names_stay_text_in_every_format
      store(Runs.noisy(NASTY.to_h { |name| [name, {}] }, workloads: NASTY.first(2)))
      html, markdown, *csvs = %w[html markdown csv trials-csv terminal json].map { |format| call("report", "run", "--format", format).out.tap { |text| refute_includes text, "\e", format } }
      [html, markdown].each { |text| refute_includes text, "<img src=x" }
      assert_equal html.scan("<script").size, html.scan("</script").size
      assert_equal [8], markdown.lines.grep(/time per action \|/).map { |line| line.split(/(?<!\\)\|/).size - 1 }.uniq
      csvs.first(2).each { |text| assert_equal ["'=1+1"], CSV.parse(text).flatten.grep(/1\+1/).uniq }
    end

    def test_markdown_has_a_table_for_each_malloc_and_its_charts_beside_it
      names = %w[master branch master+je branch+je]
      run = Runs.noisy(names.to_h { |name| [name, {}] }, workloads: %w[rdoc gc], setups: names.last(2).to_h { |name| [name, {"malloc" => "jemalloc"}] })
      variants = run.experiment.variants.map { |variant| variant.with(baseline: variant.name.sub("branch", "master"), cell: {"ruby" => variant.name[/\w+/]}) }
      store(run.with(plan: run.plan.with(experiment: run.experiment.with(variants:))))
      call("report", "run", "--output", "out/my result.md")
      text = File.read("#{scratch}/out/my result.md")
      assert_equal ["Set-up", "rdoc", "system malloc", "jemalloc", "gc", "system malloc", "jemalloc"], text.scan(/^##+ (.*)/).flatten
      assert_includes text, "| metric | baseline: master+je | variant: branch+je | change | interval | verdict |"
      assert_equal Dir.glob("*.svg", base: "#{scratch}/out").sort, text.scan(/!\[.*\]\((.*)\)/).flatten.sort
      assert_includes File.read("#{scratch}/out/my-result-1.svg"), "branch against master"
    end

    def test_a_level_of_the_compared_axis_becomes_the_baseline_of_each_group
      variants = %w[a b].product(%w[1 2]).map { |ruby, malloc| Variant.new(name: ruby + malloc, baseline: "a#{malloc}", cell: {"ruby" => ruby, "malloc" => malloc}) }
      rebased = Analysis::Review.rebased(Runs.plan.experiment.with(variants:), "b")
      assert_equal({"a1" => "b1", "a2" => "b2"}, rebased.candidates.to_h { |variant| [variant.name, variant.baseline] })
    end

    def test_csv_holds_the_comparisons_and_its_trials_can_be_imported
      store(Runs.noisy)
      row = CSV.parse(call("report", "run", "--format", "csv").out, headers: true).first
      assert_equal [review["comparisons"].first["ratio"], "better"], [Float(row["ratio"]), row["verdict"]]
      call("report", "run", "--format", "trials-csv", "--output", "trials.csv")
      assert_in_delta Float(row["ratio"]), import("trials.csv")["comparisons"].first["ratio"], 1e-9
    end

    def test_another_baseline_or_margin_is_said_and_changes_nothing_stored
      store(Runs.noisy)
      planned = review
      mirrored = review("--baseline", "yjit")
      assert_in_delta 1, planned["comparisons"].first["ratio"] * mirrored["comparisons"].first["ratio"], 1e-9
      assert_equal ["equivalent", true], review("--margin", "40%").then { |report| [report["comparisons"].first["verdict"], report["complete"]] }
      assert review("--margin", "25%")["complete"]
      assert_match(/baseline yjit in place of plain/, mirrored["caveats"].first["message"])
      assert_equal planned, review
      assert_match(/choose from plain, yjit/, call("report", "run", "--baseline", "other", status: 2).err)
    end

    def test_a_damaged_round_is_reported_and_a_newer_format_refused
      store(Runs.noisy)
      write("run/workloads/forum/round-002.json", '{"format":1,"work')
      assert_equal [4, "damaged_file"], review.then { |report| [report["comparisons"].first["rounds"], report["caveats"].first["code"]] }
      write("run/workloads/forum/round-002.json", '{"format":2}')
      assert_match(/has format 2/, call("report", "run", status: 2).err)
    end

    def test_every_format_takes_a_real_run_an_empty_one_and_a_lone_variant
      folders = [File.join(FIXTURES, "runs/format-1"), store(Runs.noisy(rounds: 0), "empty"), store(Runs.noisy({"one" => {}}, rounds: 1), "lone")]
      folders.product(Reports::Formats::TABLE.keys) { |folder, format| refute_empty call("report", folder, "--format", format).out }
      folders.each { |folder| valid(call("report", folder, "--format", "json").out) }
    end

    def test_the_command_that_repeats_a_run_has_no_folder_and_no_secret
      words = ["compare", ".", "--out", "x", "env.MALLOC_ARENA_MAX=2,env.THING=hun,ter2,jit=off", "--out=y", "ruby.source=https://me:pw@example.com/r"]
      assert_equal ["compare", ".", "env.MALLOC_ARENA_MAX=2,env.THING=[redacted],jit=off", "ruby.source=https://example.com/r"], CLI::Invocation.of(words, System::Secrets.new([]))
    end

    def test_the_page_does_not_grow_with_the_requests
      sizes = [500, 20_000].map do |count|
        run = Runs.noisy(rounds: 2)
        durations = Array.new(count) { |index| 0.001 + index * 0.01 / count }
        Reports::Html.new(Analysis::Findings.of(run.with(rounds: run.rounds.map { |round| round.with(trials: round.trials.map { |trial| trial.with(durations:) }) }))).to_s.bytesize
      end
      assert_in_delta(*sizes, 1000)
      assert_operator sizes.max, :<, 3_000_000
    end

    private

    def review(*options) = valid(call("report", "run", "--format", "json", *options).out)
  end
end
