# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CodeTest < Test
    include Repository

    TEMPLATE_PARTS = ["<p>é", "\n", "\r\n", "< ", "%>", "<%# mark %>", "<%% mark %>", "<%= mark %>", "<%- mark -%>",
      "<%== mark # why %>", "<% mark\n mark %>", "\"'#"].freeze

    def test_every_call_of_a_template_is_found_at_its_own_bytes_and_line
      random = Random.new(1)
      200.times do
        text = Array.new(12) { TEMPLATE_PARTS.sample(random:) }.join
        source = Search::Code::Source.new("page.html.erb", text)
        live = text.gsub(/<%[#%].*?%>/m, "").scan("mark")
        assert_equal live, source.calls.map { |call| source.text_of(call) }, text
        source.calls.each { |call| assert_equal text.b[0, call.start_offset].count("\n") + 1, call.start_line }
      end
    end

    def test_a_file_that_does_not_parse_has_no_calls
      assert_empty Search::Code::Source.new("a.rb", "mark(").calls
    end

    def test_git_applies_a_diff_in_a_subfolder_byte_for_byte
      random = Random.new(2)
      lines = ["a\n", "b\r\n", "\n", "-- c\n", "é\n", "\xff\n", "end"].map(&:b)
      write("repository/README", "")
      commit_all("repository")
      12.times do |index|
        before, after = Array.new(2) { Array.new(8) { lines.sample(random:) }.join }
        file = write("repository/app/my file#{index}.rb", before)
        added = "new/#{index}.rb"
        diffs = [["my file#{index}.rb", before], [added, nil]].map do |path, text|
          Search::Code::Diff.of_file(path, text, after, context: 3)
        end
        patch = write("change.patch", diffs.join)
        git_in("repository/app", "apply", "--whitespace=nowarn", patch)
        assert_equal [after, after], [File.binread(file), File.binread("#{scratch}/repository/app/#{added}")]
        assert_equal ["my file#{index}.rb", added], Staging::Revisions::Patch.new(patch, variant: "b").paths
      end
    end

    def test_a_patch_never_reaches_through_a_link
      own = write("own/a.rb", "1\n")
      FileUtils.mkdir_p("#{scratch}/copy")
      File.symlink("#{scratch}/own", "#{scratch}/copy/lib")
      patch = write("change.patch", Search::Code::Diff.of_file("lib/a.rb", "1\n", "2\n", context: 3))
      error = assert_raises(MeasureError) { Staging::Revisions::Patch.new(patch, variant: "b").apply_in("#{scratch}/copy") }
      assert_equal ["b", "1\n"], [error.variant, File.read(own)]
    end

    def test_edits_keep_their_order_at_one_place
      edits = [[1, 1, "x"], [1, 1, "y"], [2, 3, ""]].map { |from, to, text| Search::Code::Edit.new(path: "a", from:, to:, text:) }
      assert_equal "axyb", Search::Code::Edit.apply("abc", edits)
    end
  end
end
