# frozen_string_literal: true

require_relative "../traffic_case"
require "uri"

module Railgauge
  class FormTest < TrafficCase
    SEPARATOR = "--#{Traffic::Http::Multipart::BOUNDARY}"

    def test_any_text_survives_form_encoding
      random = Random.new(1)
      alphabet = "ab &=+%#?/;\r\n\"'é日😀".chars
      200.times do
        key, one, two = Array.new(3) { Array.new(random.rand(1..12)) { alphabet.sample(random:) }.join }
        encoded = Traffic::Http::Form.new({"outer" => {key => [one, two]}, key => one}).url_encoded

        assert_match(/\A[\w%+&=*.-]+\z/, encoded)
        assert_equal [["outer[#{key}][]", one], ["outer[#{key}][]", two], [key, one]], URI.decode_www_form(encoded)
      end
    end

    def test_a_form_with_a_file_is_sent_in_parts_as_a_browser_sends_it
      result_of do |user|
        logo = user.file('a"é.PNG', content: "\xFF\r\n")
        user.post "/", form: {post: {"ti\"t\nle" => "é", "logo" => logo}}
      end
      lines = [
        SEPARATOR, 'Content-Disposition: form-data; name="post[ti%22t%0Ale]"', "", "é",
        SEPARATOR, 'Content-Disposition: form-data; name="post[logo]"; filename="a%22é.PNG"',
        "Content-Type: image/png", "", "\xFF", "",
        "#{SEPARATOR}--", ""
      ]

      assert_equal lines.join("\r\n").b, received.last.body
      assert_equal Traffic::Http::Multipart::CONTENT_TYPE, received.last.headers["Content-Type"]
    end

    def test_a_file_that_holds_the_separator_is_refused
      error = assert_raises(InputError) { play("user.post '/', form: {a: user.file('a', content: '#{SEPARATOR}')}") }

      assert_match(/the field a holds the text that separates/, error.message)
    end

    def test_a_file_cannot_go_in_a_query
      error = assert_raises(InputError) { play("user.get '/', query: {a: user.file('a', content: '')}") }

      assert_match(/only in `form:`/, error.message)
    end
  end
end
