# frozen_string_literal: true

require_relative "../traffic_case"
require "llhttp"

module Railgauge
  class ResponseParserTest < TrafficCase
    OK = "HTTP/1.1 200 OK\r\n"
    EARLY_HINTS = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
    HEAD = "#{OK}Set-Cookie: a=1\r\nX-Empty:\r\nSet-Cookie: b=2\r\nVary: A \r\nvary: B\r\n".freeze
    CHUNKED = "#{OK}Transfer-Encoding: chunked\r\n\r\n".freeze
    SPLINTERS = ["", "\r", "\n", "\r\n", " ", "\t", ":", ";", ",", "0", "f", "9" * 20, "\0", "\xFF"].map(&:b).freeze

    # What llhttp makes of a response.
    class Peer < LLHttp::Delegate
      attr_reader :bodies

      def initialize(bytes)
        super()
        @bodies = []
        @parser = LLHttp::Parser.new(self, type: :response)
        @parser << bytes
      rescue LLHttp::Error
        @bodies = []
      end

      def on_message_begin = @body = "".b

      def on_body(bytes) = @body << bytes

      def on_message_complete = (@bodies << @body if @parser.status_code >= 200)
    end

    def test_a_response_reads_the_same_however_it_is_split
      random = Random.new(1)
      parser = new_parser
      300.times { assert_read_in_pieces(parser, random) }
    end

    def test_it_survives_a_collection_at_every_turn
      random = Random.new(2)
      parser = new_parser
      body = random.bytes(200)
      pieces = split(chunked(body, random), random).each_slice(8).map(&:join)
      GC.stress = 0x01 # Minor collections only.
      pieces.each { |piece| parser << piece }
      response = response_of(parser)
      cookies = response.header("set-cookie")
      GC.stress = false
      GC.compact

      assert_equal ["a=1\nb=2", body], [cookies, response.bytes]
      assert_raises(Traffic::NoResponse) { parser << "x" }
    ensure
      GC.stress = false
    end

    def test_a_damaged_response_has_one_outcome_however_it_is_split_and_a_body_is_that_of_llhttp
      random = Random.new(3)
      outcomes = Array.new(1500) do
        bytes = damaged(any_response(random.bytes(random.rand(1..40)), random), random)
        outcome = outcome_of([bytes])
        assert_equal outcome, outcome_of(split(bytes, random)), bytes.inspect
        peers_body = Peer.new(bytes).bodies.first
        assert_equal peers_body, outcome.last, bytes.inspect if outcome.first == :complete && peers_body
        outcome.first
      end

      assert_operator outcomes.tally.values_at(:complete, :waiting, :refused).min, :>, 30
    end

    def test_what_is_malformed_is_named
      {
        "\x16\x03" => "Expected HTTP/", "HTTP/1.2 200 OK\r\n" => "Invalid HTTP version",
        "HTTP/1.1 20 OK\r\n" => "Invalid response status", "HTTP/1.1 2000 OK\r\n" => "Response overflow",
        "#{OK}A(: b\r\n" => "Invalid header token", "#{OK}A: \0\r\n" => "Invalid header value char",
        "#{OK}A: b\r\n\n" => "do not end in CRLF", "#{OK}Content-Length : 2\r\n" => "Invalid header field char",
        "#{OK}Content-Length: -2\r\n" => "Invalid character in Content-Length",
        "#{OK}Content-Length: #{2**64 + 2}\r\n" => "Content-Length overflow",
        "#{OK}Content-Length: 2\r\ncontent-length: 2\r\n" => "Duplicate Content-Length",
        "#{OK}Content-Length: 2\r\nTransfer-Encoding: chunked\r\n" => "can't be present with Transfer-Encoding",
        "#{CHUNKED}2\r\nlong\r\n" => "Invalid character in chunk size",
        "#{CHUNKED}1#{"0" * 16}\r\n" => "Chunk size overflow",
        "HTTP/1.1 204 OK\r\nContent-Length: 2\r\n\r\nok" => "more follows",
        "HTTP/1.1 101 OK\r\n\r\n" => "another protocol"
      }.each { |bytes, reason| assert_includes refusal_of(bytes).message, reason }
    end

    def test_what_is_only_unusual_is_read_and_says_whether_the_connection_is_kept
      sized = "Content-Length: 2\r\n\r\nok"
      {
        "\r\nHTTP/1.1 200\r\nA b: é\r\n folded\r\n#{sized}\r\n" => true,
        "#{OK}Transfer-Encoding: x, Chunked\r\n\r\n2;a=b\r\nok\r\n0\r\nContent-Length: 9\r\n\r\n" => true,
        "HTTP/1.0 200 OK\r\nConnection: Keep-Alive\r\n#{sized}" => true,
        "HTTP/1.0 200 OK\r\n#{sized}" => false,
        "#{OK}Connection: TE, Close\r\n#{sized}" => false
      }.each do |bytes, kept|
        parser = new_parser << bytes
        assert_equal [true, "ok", kept], [parser.complete?, response_of(parser).body, parser.reusable?], bytes
      end
    end

    def test_nothing_endless_is_kept
      megabyte = "1" * 2**20
      ["#{OK}\r\n", "#{OK}A: ", "#{CHUNKED}4000001\r\n"].each do |opening|
        parser = new_parser
        error = assert_raises(Traffic::NoResponse) { [opening, *[megabyte] * 64].each { |piece| parser << piece } }

        assert_match(/over 64 MB/, error.message)
        assert_read_in_pieces(parser, Random.new(4))
      end
    end

    def test_only_a_reply_that_starts_with_a_header_is_blamed_on_puma
      assert_match(/keep_alive: false/, refusal_of("content-length: 2\r\n\r\nok").hint)
      assert_nil refusal_of("SSH-2.0\r\n").hint
      assert_includes refusal_of("SSH-2.0\r\n").message, 'it starts with "SSH-2.0\r\n"'
    end

    private

    def new_parser = Traffic::Http::ResponseParser.new

    def response_of(parser) = parser.take(Traffic::Response, nil, 0.0)

    def refusal_of(bytes) = assert_raises(Traffic::NoResponse, bytes) { new_parser << bytes }

    def assert_read_in_pieces(parser, random)
      body = random.bytes(random.rand(1..300))
      parser.start(false)
      split(any_response(body, random), random).each do |piece|
        refute parser.complete?
        parser << piece
      end

      assert parser.reusable?
      response = response_of(parser)
      assert_equal [200, body], [response.status, response.bytes]
      headers = response.headers
      assert_equal ["a=1\nb=2", "", "A, B", nil], headers.values_at("set-cookie", "x-empty", "vary", "link")
    end

    def outcome_of(pieces)
      parser = pieces.inject(new_parser, :<<)
      return [:waiting] unless parser.complete?

      response = response_of(parser)
      [:complete, parser.reusable?, response.status, response.head, response.bytes]
    rescue Traffic::NoResponse => error
      [:refused, error.message.sub(/; it starts with.*/, "")]
    end

    def any_response(body, random)
      EARLY_HINTS * random.rand(3) + [with_length(body), chunked(body, random)].sample(random:)
    end

    def damaged(bytes, random)
      random.rand(1..2).times { bytes[random.rand(bytes.size), random.rand(3)] = SPLINTERS.sample(random:) }
      bytes
    end

    def with_length(body) = "#{HEAD}Content-Length: #{body.bytesize}\r\n\r\n#{body}".b

    def chunked(body, random)
      chunks = split(body, random).map { |chunk| "#{chunk.bytesize.to_s(16)}\r\n#{chunk}\r\n" }
      "#{HEAD}Transfer-Encoding: chunked\r\n\r\n#{chunks.join}0\r\n\r\n".b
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
