# frozen_string_literal: true

require_relative "fence_case"
require_relative "../support/mock_api"
require_relative "../../probe/railgauge_probe/outside/requests"

module Railgauge
  # The probe and a server of answers, with Net::HTTP. The programs keep to the syntax of Ruby 2.3.
  class ProbeOutsideTest < Test
    include FenceCase

    PRELUDE = <<~RUBY
      require "net/https"
      require "stringio"
      RailgaugeProbe::Spending.enter("0")
      def expect(wanted, given); raise "got \#{given.inspect}" unless wanted === given; end
      def get(url); Net::HTTP.get(URI(url)); end
      def spent; RailgaugeProbe::Spending.current; end
      PROXY = ["proxy.example", 3128]
      def secure(options = {}, &block)
        host, port = options.fetch(:at, ["rates.example", 443])
        Net::HTTP.start(host, port, nil, nil, nil, nil, options.merge(use_ssl: true), &block)
      end
    RUBY

    def teardown
      [@server, @api].compact.each(&:stop)
    end

    def test_calls_are_answered_counted_and_timed
      assert_all_end "done", answered(<<~RUBY.lines(chomp: true), guard: "probe")
        expect "slow", get("https://rates.example/slow")
        expect 1, spent.outside_calls
        expect 0.045..30, spent.outside_time
        Net::HTTP.start("rates.example", 8080) { |http| sleep(0.05); $began = Time.now; http.get("/plain") }
        expect 0.015..30, Time.now - $began
        secure { |http| 3.times { expect "zipped", http.get("/zipped").body } }
        expect 5, spent.outside_calls
        secure { |http| expect "6", http.head("/zipped", "Accept-Encoding" => "identity")["content-length"] }
        $upload = Net::HTTP::Put.new("/up", "Transfer-Encoding" => "chunked", "Expect" => "100-continue")
        $upload.body_stream = StringIO.new("x" * 99_999)
        secure(continue_timeout: 99) { |http| expect "up", http.request($upload).body }
        expect "zipped", Net::HTTP.start("rates.example", 443, *PROXY, use_ssl: true) { |own| own.get("/zipped").body }
        expect "plain", Net::HTTP.start("rates.example", 8080, *PROXY) { |http| http.get("/plain").body }
        expect 9, spent.outside_calls
        Array.new(3) { Thread.new { get("https://rates.example/zipped") } }.each { |one| expect "zipped", one.value }
        expect true, Process.wait2(fork { exit!(get("https://rates.example/zipped") == "zipped") }).last.success?
      RUBY
    end

    def test_a_timeout_fires_and_a_call_with_no_answer_is_refused_with_its_line
      lines = ['secure(read_timeout: 0.01) { |http| http.post("/hang", "") }']
      urls = %w[rates.example/slower?key=abc other.example/users/1 other.example/users/2]
      lines += [*urls.map { |url| "Net::HTTP.get(URI('https://#{url}'))" }, 'TCPSocket.new("other.example", 9092)']
      assert_equal ["Net::ReadTimeout", *["Errno::ECONNREFUSED"] * 4], answered(lines, guard: "probe").values
      expected = {
        "GET https://rates.example/slower?key=[redacted]" => "program.rb:2",
        "GET https://other.example/users/1" => "program.rb:3", "other.example:9092" => "program.rb:5"
      }
      assert_equal expected, refused_lines
      assert_equal ["GET https://rates.example/slow", nil, nil], events("refused").map { |event| event["nearest"] }
    end

    def test_an_app_that_declines_reserved_networks_still_makes_its_call
      assert_all_end "done", answered(<<~RUBY.lines(chomp: true), guard: "probe")
        require "resolv"; $address = Resolv.getaddress("rates.example")
        require "ipaddr"; $reserved = IPAddr.new("203.0.113.0/24")
        expect [false, false], [$reserved.include?(IPAddr.new($address)), $reserved === $address]
        expect [true, true], [$reserved.include?("203.0.113.200"), IPAddr.new("0.0.0.0/0") === $address]
        expect "plain", Net::HTTP.new($address, 8080).get("/plain", "Host" => "rates.example:8080").body
      RUBY
    end

    def test_with_no_fence_an_answer_wins_and_other_calls_go_through_and_are_counted
      @api = MockApi.new(scratch) { MockServer.reply("real") }
      assert_all_end "done", answered(<<~RUBY.lines(chomp: true), guard: "none", also: "#{@api.url}/own")
        expect "slow", get("https://rates.example/slow")
        expect "own", #{to_api} { |http| http.get("/own").body }
        expect "real", #{to_api} { |http| http.get("/other").body }; expect 3, spent.outside_calls
      RUBY
      assert_equal ["GET /other"], @api.calls
    end

    def test_an_answer_with_a_regular_expression_keeps_its_call_from_an_allowed_host
      @api = MockApi.new(scratch) { MockServer.reply("real") }
      assert_all_end "done", answered(<<~RUBY.lines(chomp: true), guard: "probe", also: /own/, open: @api.port)
        expect "own", #{to_api} { |http| http.get("/own").body }
        expect "real", #{to_api} { |http| http.get("/other").body }
      RUBY
      assert_equal ["GET /other"], @api.calls
    end

    def test_the_check_of_the_work_sees_calls_to_an_allowed_host
      @api = MockApi.new(scratch) { MockServer.reply("real") }
      address = "localhost:#{@api.port}"
      lines = <<~RUBY.lines(chomp: true)
        #{to_api} { |http| http.post("/a?b=1", "c=2"); http.get("/d") }
        expect ["POST #{address}/a?b=1 c=2", "GET #{address}/d"], RailgaugeProbe::Work.report["outside"]
        expect 2, spent.outside_calls
      RUBY
      assert_all_end "done", outcomes(lines, before: PRELUDE, work: true, mode: "latency", reachable: address)
    end

    def test_with_no_answers_the_fence_tells_a_web_client_from_another
      outcomes(['get("https://rates.example/")', 'TCPSocket.new("queue.example", 5672)'], before: PRELUDE)
      assert_equal [true, false], events("refused").map { |event| event["web"] }
    end

    def test_requests_are_found_however_their_bytes_are_cut
      nested = "GET /inner HTTP/1.1\r\n\r\n"
      requests = [
        "GET /a HTTP/1.1\r\nHost: a\r\n\r\n", "POST /b HTTP/1.1\r\nContent-Length: #{nested.size}\r\n\r\n#{nested}",
        "PUT /c HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n"
      ]
      frames = [4, 1, 0, 1].map { |type| [0, 2, type, 0, 1, "ab"].pack("CnCCNa*") }
      streams = {
        requests.join => ["", nested, "abc"],
        "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n#{frames.join}" => [nil, nil],
        "*1\r\n$4\r\nPING\r\n\r\n" => []
      }
      random = Random.new(1)
      streams.to_a.cycle(50) do |stream, bodies|
        found = []
        finder = RailgaugeProbe::Outside::Requests.new(100) { |_head, body| found << body }
        rest = stream.b
        finder << rest.slice!(0, 1 + random.rand(40)) until rest.empty?
        assert_equal bodies, found
      end
    end

    private

    def to_api = "secure(at: ['localhost', #{@api.port}], ca_file: #{@api.authority.inspect})"

    def answered(lines, also: nil, open: nil, **settings)
      scenario = Railgauge.scenario do
        outside :get, "https://rates.example/slow", body: "slow", takes: 0.05
        outside :post, "https://rates.example/hang", takes: 60
        outside :any, "https://rates.example/zipped", body: "zipped", headers: {"Content-Encoding" => "gzip"}
        outside :put, "https://rates.example/up", body: "up"
        outside :get, "http://rates.example:8080/plain", body: "plain", takes: 0.05
        outside :get, also, body: "own" if also
        action(:home) { nil }
      end
      answers = Outside::Answers.new(written: scenario.outside)
      @server = Outside::Wire::Server.new(Outside::Replayer.new(answers))
      own = Staging::Answering.new(answers) { @server }.probe_settings.by_name.transform_keys(&:to_sym)
      own[:reachable] += ["localhost:#{open}"] if open
      outcomes(lines, before: PRELUDE, mode: "latency", **own, **settings)
    end
  end
end
