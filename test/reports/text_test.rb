# frozen_string_literal: true

require "open3"
require "test_helper"

module Railgauge
  class ReportTextTest < Test
    Text = Reports::Text

    ACCENTED = "cafe\u0301"
    FAMILY = "👨\u200d👩\u200d👧"

    def test_width_counts_columns
      widths = {"" => 0, "plain" => 5, "45 µs" => 5, "日本語" => 6, "🚀" => 2, FAMILY => 2, ACCENTED => 4, "é".b => 1}
      widths.each { |text, columns| assert_equal columns, Text.width(text), text.inspect }
    end

    def test_truncate_keeps_the_start_and_splits_no_glyph
      assert_equal "plain", Text.truncate("plain", 5)
      assert_equal "pla", Text.truncate("plain", 3)
      assert_equal "日本", Text.truncate("日本語", 5)
      assert_equal ACCENTED, Text.truncate("#{ACCENTED}s", 4)
      assert_equal FAMILY, Text.truncate(FAMILY * 2, 3)
      assert_equal "", Text.truncate("plain", -1)
    end

    def test_truncate_start_keeps_the_end
      assert_equal "日本語", Text.truncate_start("日本語", 6)
      assert_equal "…語", Text.truncate_start("日本語", 4)
      assert_equal "…fe\u0301", Text.truncate_start(ACCENTED, 3)
    end

    def test_a_wrapped_line_fills_its_columns_and_no_more
      lines = Text.wrap("日本語 " * 15, first: "  - ", rest: "    ")
      assert_equal [94, 17], lines.map { |line| Text.width(line) }
      assert_equal [Text::WIDTH, 6], Text.wrap("#{"x" * 95} #{ACCENTED} word").map { |line| Text.width(line) }
    end

    def test_a_grid_lines_up_wide_and_combining_names
      rows = [["日本語", "1"], [ACCENTED, "22"], [FAMILY, "🚀"], ["short"]]
      expected = ["日本語   1", "#{ACCENTED}    22", "#{FAMILY}      🚀", "short"]
      assert_equal expected, Reports::Grid.new(rows).lines
      refute_predicate Reports::Grid.new([["語" * 51]]), :fits?
    end

    def test_what_workers_and_budgets_use_needs_no_gem
      script = 'print Railgauge::Reports::Text.safe("\u8a9e\e"), Railgauge::Reports::Numbers.quantity(0.002, "s")'
      ruby = [RbConfig.ruby, "--disable-gems", "-I", File.join(ROOT, "lib"), "-rrailgauge"]
      printed, = Open3.capture2e(*ruby, "-e", script)
      assert_equal "語\\e2.00 ms", System::Utf8.labelled(printed)
    end

    def test_measuring_a_block_loads_no_gem_of_the_reports
      script = 'Railgauge.measure("\u8a9e", runs: 2) {}; print $LOADED_FEATURES.grep(%r{/(builder|unicode)\b}).inspect'
      ruby = [RbConfig.ruby, *$LOAD_PATH.flat_map { |path| ["-I", path.to_s] }, "-rrailgauge"]
      printed, = Open3.capture2e(*ruby, "-e", script)
      assert_match(/\A語: .*\n\[\]\z/, System::Utf8.labelled(printed))
    end
  end
end
