# frozen_string_literal: true

require_relative "traffic_case"
require "zlib"

module Railgauge
  class ConnectionTest < TrafficCase
    CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n"
    HINTS = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"

    def test_a_response_reads_the_same_however_it_is_split
      random = Random.new(1)
      parser = Traffic::ResponseParser.new
      fields = "Set-Cookie: a=1\r\nX-Empty:\r\nSet-Cookie: b=2\r\nVary: A \r\nvary: B\r\n"
      300.times do
        body = random.bytes(random.rand(1..300))
        chunks = split(body, random).map { |chunk| "#{chunk.bytesize.to_s(16)}\r\n#{chunk}\r\n" }.join
        wire = [
          "HTTP/1.1 200 OK\r\n#{fields}Content-Length: #{body.bytesize}\r\n\r\n#{body}", "#{CHUNKED}#{fields}\r\n#{chunks}0\r\n\r\n"
        ].sample(random:)
        parser.start(head: false)
        split(HINTS * random.rand(3) + wire, random).each do |piece|
          refute parser.complete?
          parser << piece
        end
        assert parser.reusable?
        assert_equal [200, body, "a=1\nb=2", "", "A, B", nil], [parser.status, parser.body, *parser.headers.to_h.values_at("set-cookie", "x-empty", "vary", "link")]
      end
    end

    def test_replies_without_a_body_leave_the_connection_usable
      serve(*[200, 204, 304].map { |status| "HTTP/1.1 #{status} X\r\nContent-Length: #{(status == 204) ? 0 : 50}\r\n\r\n" }, [HINTS, reply("last")])
      bodies = result_of { |user| [user.head("/"), user.get("/"), user.get("/", status: 304), user.get("/")].map(&:body) }
      assert_equal ["", "", "", "last"], bodies
      assert_equal [1], received.map(&:connection).uniq
    end

    def test_connection_close_and_read_to_close_lead_to_a_new_connection
      serve(reply("one", headers: {"Connection" => "close"}), ["HTTP/1.0 200 OK\r\n\r\nt", "wo", :close], reply("three"))
      assert_equal %w[one two three], result_of { |user| Array.new(3) { user.get("/").body } }
      assert_equal [1, 2, 3], received.map(&:connection)
    end

    def test_a_connection_closed_while_idle_is_replaced_before_writing
      client = client_for(scenario_of("user.post '/'"))
      client.play(step)
      @server.hang_up
      client.play(step)
      assert_equal [1, 2], received.map(&:connection)
    end

    def test_a_request_that_may_have_been_processed_is_not_sent_again
      serve(reply, :close, reply)
      error = assert_raises(Traffic::NoResponse) { play("user.get '/a'\nuser.get '/b'") }
      assert_match(%r{:4: action try, user 1, GET /b: the server closed the connection without answering}, error.explanation)
      assert_equal 2, received.size
    end

    def test_large_bodies_pass_both_ways
      serve { |request| reply(request.body) }
      text = "x" * 8_000_000
      assert result_of { |user| user.post("/", json: [text]).json } == [text]
    end

    def test_compressed_bodies_are_inflated
      text = "héllo " * 20_000
      raw = Zlib::Deflate.new(6, -Zlib::MAX_WBITS).deflate(text, Zlib::FINISH)
      serve(encoded(Zlib.gzip(text), "gzip"), encoded(Zlib.deflate(text), "deflate"), encoded(raw, "deflate"))
      assert_equal [text], result_of { |user| Array.new(3) { user.get("/", headers: {"Accept-Encoding" => "gzip, deflate"}).body } }.uniq
    end

    def test_inflating_is_bounded
      assert_raises(Traffic::NoResponse) { Traffic::Compression.undo(Zlib.gzip("x" * 100_000), "gzip", max_bytes: 50_000) }
    end

    def test_an_endless_body_is_refused
      parser = Traffic::ResponseParser.new
      parser << "HTTP/1.1 200 OK\r\n\r\n"
      megabyte = "x" * 2**20
      assert_match(/over 64 MB/, assert_raises(Traffic::NoResponse) { 65.times { parser << megabyte } }.message)
    end

    def test_only_a_reply_that_starts_with_a_header_is_blamed_on_puma
      lost, other = ["content-length: 2\r\n\r\nok", "SSH-2.0\r\n"].map { |bytes| assert_raises(Traffic::NoResponse) { Traffic::ResponseParser.new << bytes }.hint }
      assert_match(/keep_alive: false/, lost)
      assert_nil other
    end

    def test_broken_replies_are_named
      {
        "SSH-2.0\r\n" => /malformed/,
        :reset => /connection reset/,
        ["HTTP/1.1 200 OK\r\nConte", :close] => /in the middle/,
        [reply("whole").chop, :close] => /in the middle/,
        ["#{CHUNKED}\r\n2\r\nok\r\n", :close] => /in the middle/,
        [HINTS, :close] => /in the middle/,
        reply("longer", headers: {"Content-Length" => 2}) => /more follows/,
        reply + reply => /more follows/,
        reply("", headers: {"Content-Length" => 2**26 + 1}) => /over 64 MB/,
        encoded("plain", "gzip") => /does not inflate/,
        encoded(Zlib.gzip("text" * 99)[0..-9], "gzip") => /cut short/,
        encoded("?", "br") => /encoded as "br"/
      }.each do |answer, message|
        serve(answer)
        error = assert_raises(Traffic::NoResponse, message.source) { play("user.get '/'") }
        assert_match message, error.message
        refute error.timeout?
      end
    end

    def test_a_timeout_drops_the_connection_so_that_a_late_reply_answers_nothing
      serve { |request| (request.connection == 1) ? reply("half").chop : reply("fresh") }
      client = client_for(scenario_of("user.get '/', contains: 'fresh'"), timeout_seconds: 0.4)
      error = assert_raises(Traffic::NoResponse) { client.play(step) }
      assert error.timeout?
      assert_match(/within 0.4 s/, error.message)
      client.play(step)
      assert_equal [1, 2], received.map(&:connection)
    end

    def test_a_refused_connection_is_named
      # Bound but not listening, so the port stays ours.
      Addrinfo.tcp("127.0.0.1", 0).bind do |socket|
        error = assert_raises(Traffic::NoResponse) { play("user.get '/'", port: socket.local_address.ip_port) }
        assert_match(/connection refused/, error.message)
      end
    end

    private

    def encoded(bytes, encoding) = reply(bytes, headers: {"Content-Encoding" => encoding})

    def split(bytes, random)
      rest = bytes.b
      [].tap { |pieces| pieces << rest.slice!(0, random.rand(1..[3, 40, 400].sample(random:))) until rest.empty? }
    end
  end
end
