# frozen_string_literal: true

require "csv"
require "test_helper"

module Railgauge
  class FormatsTest < Test
    include InProcess

    NASTY = ["</script><img src=x onerror=alert(1)>", "a|b", "=1+1", "\e[2J*x*"].freeze

    def test_every_format_takes_a_real_run_an_empty_one_and_a_lone_variant
      folders = [
        File.join(FIXTURES, "runs/format-1"),
        store(Runs.noisy(rounds: 0), "empty"),
        store(Runs.noisy({"one" => {}}, rounds: 1), "lone")
      ]
      folders.each do |folder|
        Reports::Formats::TABLE.each_key { |format| refute_empty report(format, folder:) }
        valid(report("json", folder:))
      end
    end

    def test_no_format_passes_on_a_control_character
      store_nasty_names
      Reports::Formats::TABLE.each_key { |format| refute_includes report(format), "\e", format }
    end

    def test_names_stay_text_on_the_page
      store_nasty_names
      html = report("html")
      refute_includes html, "<img src=x"
      assert_equal html.scan("<script").size, html.scan("</script").size
    end

    def test_names_stay_in_their_cells_in_markdown
      store_nasty_names
      markdown = report("markdown")
      refute_includes markdown, "<img src=x"

      rows = markdown.lines.grep(/time per action \|/)
      assert_equal [8], rows.map { |row| row.scan(/(?<!\\)\|/).size }.uniq
    end

    def test_no_name_is_a_formula_in_csv
      store_nasty_names
      %w[csv trials-csv].each do |format|
        cells = CSV.parse(report(format)).flatten
        assert_equal ["'=1+1"], cells.grep(/1\+1/).uniq
      end
    end

    def test_csv_holds_the_comparisons_and_its_trials_can_be_imported
      store(Runs.noisy)
      row = CSV.parse(report("csv"), headers: true).first
      assert_equal review.dig("comparisons", 0, "ratio"), Float(row["ratio"])
      assert_equal "better", row["verdict"]

      call("report", "run", "--format", "trials-csv", "--output", "trials.csv")
      assert_in_delta Float(row["ratio"]), import("trials.csv").dig("comparisons", 0, "ratio"), 1e-9
    end

    def test_another_baseline_is_said_and_changes_nothing_stored
      store(Runs.noisy)
      planned = review
      mirrored = review("--baseline", "yjit")
      assert_in_delta 1, planned.dig("comparisons", 0, "ratio") * mirrored.dig("comparisons", 0, "ratio"), 1e-9
      assert_match(/baseline yjit in place of plain/, mirrored.dig("caveats", 0, "message"))
      assert_equal planned, review
      assert_match(/choose from plain, yjit/, call("report", "run", "--baseline", "other", status: 2).err)
    end

    def test_a_level_of_the_compared_axis_becomes_the_baseline_of_each_group
      variants = %w[a b].product(%w[1 2]).map do |ruby, malloc|
        Variant.new(name: ruby + malloc, baseline: "a#{malloc}", cell: {"ruby" => ruby, "malloc" => malloc})
      end
      rebased = Analysis::Review.rebased(Runs.plan.experiment.with(variants:), "b")
      baselines = rebased.candidates.to_h { |variant| [variant.name, variant.baseline] }
      assert_equal({"a1" => "b1", "a2" => "b2"}, baselines)
    end

    def test_another_margin_changes_the_verdict_and_leaves_the_run_complete
      store(Runs.noisy)
      widened = review("--margin", "40%")
      assert_equal "equivalent", widened.dig("comparisons", 0, "verdict")
      assert widened["complete"]
      assert review("--margin", "25%")["complete"]
    end

    def test_a_damaged_round_is_reported_and_a_newer_format_refused
      store(Runs.noisy)
      write("run/workloads/forum/round-002.json", '{"format":1,"work')
      assert_equal 4, review.dig("comparisons", 0, "rounds")
      assert_equal "damaged_file", review.dig("caveats", 0, "code")

      write("run/workloads/forum/round-002.json", '{"format":2}')
      assert_match(/has format 2/, call("report", "run", status: 2).err)
    end

    def test_the_command_that_repeats_a_run_has_no_folder_and_no_secret
      words = %w[
        compare . --out x env.MALLOC_ARENA_MAX=2,env.THING=hun,ter2,jit=off --out=y
        ruby.source=https://me:pw@example.com/r
      ]
      expected = %w[compare . env.MALLOC_ARENA_MAX=2,env.THING=[redacted],jit=off ruby.source=https://example.com/r]
      assert_equal expected, CLI::Invocation.of(words, System::Secrets.new([]))
    end

    private

    def store_nasty_names = store(Runs.noisy(NASTY.to_h { |name| [name, {}] }, workloads: NASTY.first(2)))

    def report(format, *options, folder: "run") = call("report", folder, "--format", format, *options).out

    def review(*options) = valid(report("json", *options))
  end
end
