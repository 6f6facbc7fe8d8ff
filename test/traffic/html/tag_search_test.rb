# frozen_string_literal: true

require_relative "../traffic_case"

module Railgauge
  class TagSearchTest < TrafficCase
    INPUTS = Traffic::Html::TagSearch.new(/input/i)

    def test_attributes_are_read_in_any_order_case_and_quoting
      [
        '<input name="a" value="é">',
        "<input value='é' name='a'/>",
        "<INPUT\nVALUE = &eacute; disabled Name=a>",
        '<input data-action="input->search#run" title="value=no" data-name="no" name="a"value="&#233;">',
        %(<input title=it's name="a" value="é" value="second">)
      ].each do |html|
        assert_equal [%w[a é]], inputs_in(html).map { |input| [input["name"], input["value"]] }, html
      end
    end

    def test_a_bare_attribute_is_empty_and_an_absent_one_is_nil
      input = inputs_in("<Input required>").first

      assert_equal "input", input.name
      assert_equal "", input["required"]
      assert_nil input["input"]
    end

    def test_what_only_looks_like_a_tag_is_passed_over
      [
        "<!-- <input name=no> -->",
        "<!-->",
        "<script>if (a<b) write('<input name=no>', '<!--')</SCRIPT >",
        "<style>/* <input name=no> */</style>",
        "<textarea><input name=no></textarea>",
        "<svg><title/></svg>",
        %(<a data-row="&lt;input name='no'&gt;">),
        "<input-group name=no>",
        "1 < 2 <"
      ].each do |html|
        assert_equal ["yes"], inputs_in("<!DOCTYPE html>#{html}<input name=yes>").map { |input| input["name"] }, html
      end
    end

    def test_a_piece_that_is_never_closed_takes_the_rest_of_the_page
      ["<!-- <input>", "<script><input>", '<input title="<input>', "<input name=a"].each do |html|
        assert_empty inputs_in(html), html
      end
    end

    def test_bytes_that_are_not_utf8_are_replaced
      assert_equal "a\uFFFD", inputs_in("\xFF<input value='a\xFF'>").first["value"]
    end

    private

    def inputs_in(html) = INPUTS.enum_for(:each_in, html.b).to_a
  end
end
