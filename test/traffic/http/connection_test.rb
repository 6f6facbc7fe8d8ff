# frozen_string_literal: true

require_relative "../traffic_case"
require "zlib"

module Railgauge
  class ConnectionTest < TrafficCase
    EARLY_HINTS = "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"

    def test_replies_without_a_body_leave_the_connection_usable
      hinted = [EARLY_HINTS, reply("last")]
      serve(bodiless(200, length: 50), bodiless(204, length: 0), bodiless(304, length: 50), hinted)
      responses = result_of { |user| [user.head("/"), user.get("/"), user.get("/", status: 304), user.get("/")] }

      assert_equal ["", "", "", "last"], responses.map(&:body)
      assert_equal [1], received.map(&:connection).uniq
    end

    def test_connection_close_and_read_to_close_lead_to_a_new_connection
      ended_by_closing = ["HTTP/1.0 200 OK\r\n\r\nt", "wo", :close]
      serve(reply("one", headers: {"Connection" => "close"}), ended_by_closing, reply("three"))
      bodies = result_of { |user| Array.new(3) { user.get("/").body } }

      assert_equal %w[one two three], bodies
      assert_equal [1, 2, 3], received.map(&:connection)
    end

    def test_a_connection_closed_while_idle_is_replaced_before_writing
      client = client_for(scenario_of("user.post '/'"))
      client.play(step)
      server.hang_up
      client.play(step)

      assert_equal [1, 2], received.map(&:connection)
    end

    def test_a_request_that_may_have_been_processed_is_not_sent_again
      serve(reply, :close, reply)
      error = assert_raises(Traffic::NoResponse) { play("user.get '/a'\nuser.get '/b'") }

      assert_includes error.explanation,
        ":4: action try, user 1, GET /b: the server closed the connection without answering"
      assert_equal 2, received.size
    end

    def test_large_bodies_pass_both_ways
      serve { |request| reply(request.body) }
      text = "x" * 8_000_000
      echoed = result_of { |user| user.post("/", json: [text]).json }

      assert echoed == [text], "the body came back changed"
    end

    def test_the_first_responses_of_users_are_not_kept
      serve(reply("x" * (Traffic::CsrfTokens::MAX_UNREAD_BYTES + 1)))
      alive = ObjectSpace::WeakMap.new
      client = client_for(Railgauge.scenario { action(:try) { |user| alive[user.get("/")] = true } }, users: 12)
      (1..12).each { |user| client.play(step(user:)) }
      GC.start

      assert_operator alive.keys.size, :<, 6
    end

    def test_compressed_bodies_are_inflated
      text = "héllo " * 20_000
      raw = Zlib::Deflate.new(6, -Zlib::MAX_WBITS).deflate(text, Zlib::FINISH)
      serve(encoded(Zlib.gzip(text), "gzip"), encoded(Zlib.deflate(text), "deflate"), encoded(raw, "deflate"))
      headers = {"Accept-Encoding" => "gzip, deflate"}
      bodies = result_of { |user| Array.new(3) { user.get("/", headers:).body } }

      assert_equal [text], bodies.uniq
    end

    def test_inflating_is_bounded
      compressed = Zlib.gzip("x" * 100_000)

      assert_raises(Traffic::NoResponse) { Traffic::Http::Compression.undo(compressed, "gzip", max_bytes: 50_000) }
    end

    def test_broken_replies_are_named
      {
        "SSH-2.0\r\n" => /malformed/,
        :reset => /connection reset/,
        ["HTTP/1.1 200 OK\r\nConte", :close] => /in the middle/,
        [reply("whole").chop, :close] => /in the middle/,
        ["HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n", :close] => /in the middle/,
        [EARLY_HINTS, :close] => /in the middle/,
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

    def test_clients_in_several_threads_wait_at_once_and_each_reads_its_own_replies
      arrived = Queue.new
      serve do |request|
        arrived << true
        sleep(0.005) until arrived.size >= 3
        reply(request.target * 100_000)
      end
      bodies = Queue.new
      clients = %w[/a /b /c].map do |path|
        read = proc { |user| bodies << user.get(path).body.sub(path * 100_000, path) }
        client_for(Railgauge.scenario { action(:try, &read) })
      end
      clients.map { |client| Thread.new { 5.times { client.play(step) } } }.each(&:join)

      assert_equal({"/a" => 5, "/b" => 5, "/c" => 5}, Array.new(15) { bodies.pop }.tally)
    end

    def test_a_wait_can_be_interrupted_and_its_reply_then_answers_nothing
      waiting = Thread.current
      serve do |request|
        next reply("fresh") unless request.connection == 1

        Thread.pass until waiting.stop?
        waiting.raise(Interrupt)
        sleep
      end
      client = client_for(scenario_of("user.get '/', contains: 'fresh'"), timeout_seconds: 600)
      assert_raises(Interrupt) { client.play(step) }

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

    def bodiless(status, length:) = "HTTP/1.1 #{status} X\r\nContent-Length: #{length}\r\n\r\n"

    def encoded(bytes, encoding) = reply(bytes, headers: {"Content-Encoding" => encoding})
  end
end
