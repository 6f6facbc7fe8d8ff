# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MarkdownReportTest < Test
    include InProcess

    def test_each_malloc_has_its_own_table
      text = Reports::Markdown.new(Analysis::Findings.of(matrix_run)).to_s
      headings = text.scan(/^##+ (.*)/).flatten
      assert_equal ["Set-up", "rdoc", "system malloc", "jemalloc", "gc", "system malloc", "jemalloc"], headings
      assert_includes text, "| metric | baseline: master+je | variant: branch+je | change | interval | verdict |"
      assert_includes text, "| --- | ---: | ---: | ---: | ---: | --- |"
      refute_includes text, ".svg"
    end

    def test_its_charts_are_saved_beside_it
      call("report", store(matrix_run), "--output", "out/my result.md")
      linked = File.read("#{scratch}/out/my result.md").scan(/!\[.*\]\((.*)\)/).flatten
      assert_equal Dir.glob("*.svg", base: "#{scratch}/out").sort, linked.sort
      assert_includes File.read("#{scratch}/out/my-result-1.svg"), "branch against master"
    end

    def test_a_picture_has_only_what_xml_allows
      run = Runs.noisy({"plain" => {}, "<a&b>\e\uFFFE" => {}})
      assert_includes pictures(run).fetch(0), ">&lt;a&amp;b&gt;\\e\uFFFD against plain</text>"
    end

    def test_a_real_run_has_a_forest_and_a_curve_for_each_variant
      forest, curves = pictures(Store::RunFolder.new(File.join(FIXTURES, "runs/format-1")).read)
      assert_equal 1, forest.scan("<circle").size
      assert_equal 2, curves.scan("<polyline").size
    end

    def test_an_axis_has_round_ticks_and_holds_what_lies_beyond_it
      scale = Reports::Svg::Scale.new([0, 97], from: 0, to: 100)
      assert_equal [0, 20, 40, 60, 80], scale.ticks
      assert_equal [0, 100], [scale.at(-5), scale.at(500)]

      logarithmic = Reports::Svg::Scale.new([1, 30], from: 0, to: 100, log: true)
      assert_equal [1, 2, 5, 10, 20], logarithmic.ticks
    end

    private

    # A branch against master, under each of two mallocs.
    def matrix_run
      names = %w[master branch master+je branch+je]
      setups = names.last(2).to_h { |name| [name, {"malloc" => "jemalloc"}] }
      run = Runs.noisy(names.to_h { |name| [name, {}] }, workloads: %w[rdoc gc], setups:)
      variants = run.experiment.variants.map do |variant|
        variant.with(baseline: variant.name.sub("branch", "master"), cell: {"ruby" => variant.name[/\w+/]})
      end
      run.with(plan: run.plan.with(experiment: run.experiment.with(variants:)))
    end

    def pictures(run)
      markdown = Reports::Markdown.new(Analysis::Findings.of(run), charts: "result")
      markdown.to_s
      markdown.charts.values
    end
  end
end
