# frozen_string_literal: true

require_relative "../traffic_case"

module Railgauge
  class EntitiesTest < TrafficCase
    def test_numbers_and_names_become_their_characters
      {
        "&#233; &#xE9; &#Xe9; &#0000233; &eacute;" => "é é é é é",
        "&#x1F600;" => "😀",
        "&lt;&amp;&quot;&apos;&#39;" => "<&\"''",
        "&Eacute;&hellip;&rsquo;&nbsp;" => "É…’\u00A0",
        "&amp;lt;" => "&lt;"
      }.each { |written, read| assert_equal read, decode(written) }
    end

    def test_a_number_that_is_no_character_leaves_the_text_valid
      assert_equal "\uFFFD \uFFFD é", decode("&#xD800; &#x110000; &#233;")
    end

    def test_what_is_no_reference_stays
      ["/a?x=1&copy=2&region=3", "&nope;", "&EACUTE;", "a & b", "&#;", "&#x;"].each do |text|
        assert_equal text, decode(text)
      end
    end

    private

    def decode(text) = Traffic::Html::Entities.decode(text)
  end
end
