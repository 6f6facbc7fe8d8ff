# frozen_string_literal: true

require_relative "../traffic_case"

module Railgauge
  class ResponseParserTest < TrafficCase
    EARLY_HINTS = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
    HEAD = "HTTP/1.1 200 OK\r\nSet-Cookie: a=1\r\nX-Empty:\r\nSet-Cookie: b=2\r\nVary: A \r\nvary: B\r\n"

    def test_a_response_reads_the_same_however_it_is_split
      random = Random.new(1)
      parser = Traffic::Http::ResponseParser.new
      300.times do
        body = random.bytes(random.rand(1..300))
        response = [with_length(body), chunked(body, random)].sample(random:)
        feed(parser, split(EARLY_HINTS * random.rand(3) + response, random))

        assert parser.reusable?
        assert_equal [200, body], [parser.status, parser.body]
        headers = parser.headers.to_h
        assert_equal ["a=1\nb=2", "", "A, B", nil], headers.values_at("set-cookie", "x-empty", "vary", "link")
      end
    end

    def test_an_endless_body_is_refused
      parser = Traffic::Http::ResponseParser.new
      parser << "HTTP/1.1 200 OK\r\n\r\n"
      megabyte = "x" * 2**20
      error = assert_raises(Traffic::NoResponse) { 65.times { parser << megabyte } }

      assert_match(/over 64 MB/, error.message)
    end

    def test_only_a_reply_that_starts_with_a_header_is_blamed_on_puma
      assert_match(/keep_alive: false/, refusal_of("content-length: 2\r\n\r\nok").hint)
      assert_nil refusal_of("SSH-2.0\r\n").hint
    end

    private

    def refusal_of(bytes) = assert_raises(Traffic::NoResponse) { Traffic::Http::ResponseParser.new << bytes }

    def feed(parser, pieces)
      parser.start(head: false)
      pieces.each do |piece|
        refute parser.complete?
        parser << piece
      end
    end

    def with_length(body) = "#{HEAD}Content-Length: #{body.bytesize}\r\n\r\n#{body}"

    def chunked(body, random)
      chunks = split(body, random).map { |chunk| "#{chunk.bytesize.to_s(16)}\r\n#{chunk}\r\n" }
      "#{HEAD}Transfer-Encoding: chunked\r\n\r\n#{chunks.join}0\r\n\r\n"
    end

    def split(bytes, random)
      rest = bytes.b
      pieces = []
      until rest.empty?
        longest = [3, 40, 400].sample(random:)
        pieces << rest.slice!(0, random.rand(1..longest))
      end
      pieces
    end
  end
end
