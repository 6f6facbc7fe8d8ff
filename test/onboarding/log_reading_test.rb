# frozen_string_literal: true

require "test_helper"
require "zlib"

module Railgauge
  class LogReadingTest < Test
    Logs = Onboarding::Logs
    REQUESTS = [["GET", "/posts/7", 200], ["PATCH", "/posts/7", 302], ["GET", "/caf%C3%A9", 304]].freeze

    def test_every_format_gives_each_request_once_with_its_own_status
      random = Random.new(1)
      WrittenLogs::FORMATS.each_key do |format|
        requests = Array.new(60) do
          [%w[GET POST DELETE].sample(random:), "/p/#{random.rand(1000)}", [200, 200, 302, 404, 500].sample(random:)]
        end
        text = WrittenLogs.text(format, requests, at_once: (format == "rails") ? 1 : 5, random:)
        assert_equal requests.sort, entries(text).map { |entry| [entry.verb, entry.path, entry.status] }.sort, format
      end
    end

    def test_a_query_is_read_wherever_a_format_has_it
      lines = [
        '{"method":"GET","path":"/a","status":200,"params":{"page":"2","post":{"a":1}}}',
        '{"msg":"Request","path":"/a","status":200,"method":"GET","query":"page=2"}',
        '{"request":"GET /a?page=2 HTTP/2.0","status":"200"}',
        '{"status":"info","http":{"method":"GET","url":"https://shop.example.com/a?page=2","status_code":200}}',
        *%w[tagged nginx router].map { |format| WrittenLogs.text(format, [["GET", "/a?page=2", 200]]) }
      ]
      lines.each { |line| assert_equal [%w[/a page=2]], entries(line).map { |entry| [entry.path, entry.query] }, line }
    end

    def test_the_apps_verb_wins_over_the_routers
      request = WrittenLogs::Request.new("PATCH", "/posts/7", 302, 1)
      lines = [WrittenLogs.router(request).sub("PATCH", "POST"), *WrittenLogs.on_dyno(request, "tagged")]
      assert_equal ["PATCH"], entries(lines.join("\n")).map(&:verb)
    end

    def test_a_request_that_no_controller_got_takes_no_other_requests_status
      lost = %(Started GET "/wp-login.php" for 203.0.113.9 at 2026-03-01 10:00:00 +0000\n)
      found = entries(lost + WrittenLogs.text("rails", REQUESTS))
      assert_equal [nil, nil, nil, :unrouted], found.map(&:omission)
      assert_equal [nil], entries(lost).map(&:omission), "a log that was cut down to these lines"
    end

    def test_overlapping_requests_without_tags_are_counted_as_guessed
      assert_equal 0, survey(WrittenLogs.text("tagged", REQUESTS * 20, at_once: 4)).guessed
      assert_operator survey(WrittenLogs.text("rails", REQUESTS * 20, at_once: 4)).guessed, :>, 10
    end

    def test_what_is_no_work_is_left_out_with_its_share
      others = [
        *[["GET", "/assets/app-1f.css", 200]] * 3, ["GET", "/up", 200], ["GET", "/.env", 404], ["POST", "/a", 422],
        ["GET", "/account", 302]
      ]
      found = survey(WrittenLogs.text("nginx", REQUESTS + others))
      assert_equal REQUESTS.map { |request| request[1] }, found.requests.map(&:path)
      expected = ["30.0% assets", "10.0% failed or refused", "10.0% health checks", "10.0% answered with 404",
        "10.0% reads that were redirected"]
      assert_equal expected, found.omissions.lines(of: found.total.to_f)
    end

    def test_files_as_they_are_saved
      text = WrittenLogs.text("tagged", REQUESTS)
      halves = [text[0, 100], text[100..]]
      [
        text.chomp, text.gsub("\n", "\r\n"), "\uFEFF#{text}", "\uFEFF#{text}".encode("UTF-16LE"), "\xFF\0\n#{text}",
        Zlib.gzip(text), halves.map { |half| Zlib.gzip(half) }.join, Zlib.gzip("") + Zlib.gzip(text)
      ].each_with_index { |saved, index| assert_equal 3, survey(saved).usable, "variant #{index}" }
    end

    def test_a_gzip_that_is_cut_short_gives_what_it_has
      packed = Zlib.gzip(WrittenLogs.text("nginx", Array.new(3000) { |number| ["GET", "/p/#{number}", 200] }))
      file = Logs::LogFile.new(write("cut.gz", packed[0, packed.size / 2]))
      assert_includes 1000..2000, Logs::Survey.new([file], notify: nil).call.usable
      refute_nil file.damage
    end

    def test_an_endless_line_is_never_held_whole
      text = WrittenLogs.text("nginx", REQUESTS)
      file = Logs::LogFile.new(write("long.log", "#{text}#{"x" * 2_000_000}\n#{text}"))
      file.each_stretch { |stretch, _| assert_operator stretch.bytesize, :<=, 3 * Logs::LogFile::STRETCH_BYTES }
      assert_equal 6, Logs::Survey.new([file], notify: nil).call.usable
    end

    def test_damaged_lines_never_raise
      random = Random.new(2)
      pieces = ["\xFF", "\0", '"', "{", "}", "[", "\\", "\\ud800", " ", "=", "?", "%", "é", "\e[", "null", ""].map(&:b)
      WrittenLogs::FORMATS.each_key do |format|
        lines = WrittenLogs.text(format, [["GET", "/a/b?page=2&q=x", 200]] * 40).b.lines
        lines.each { |line| line[random.rand(line.size - 1), random.rand(3)] = pieces.sample(random:) }
        assert_operator survey(lines.join).total, :<=, 80
      end
    end

    def test_a_long_log_is_sampled_evenly
      first = WrittenLogs.text("nginx", [["GET", "/early", 200]] * 100) * 300
      second = WrittenLogs.text("nginx", [["GET", "/later", 200]] * 100) * 700
      files = [write("a.gz", Zlib.gzip(first)), write("b.log", second)].map { |path| Logs::LogFile.new(path) }
      found = Logs::Survey.new(files.reverse, notify: ->(_text) {}, most_requests: 10_000).call
      assert_operator found.parsed_share, :<, 0.25
      assert_in_epsilon 100_000, found.total, 0.02
      assert_in_delta 0.3, found.requests.count { |request| request.path == "/early" }.fdiv(found.requests.size), 0.02
    end

    def test_a_sample_is_bounded_and_fair_to_early_and_weighty_requests
      sample = Logs::Sample.new(Random.new(1), most: 4000)
      {"/a" => [10_000, 1], "/b" => [3000, 10]}.each do |target, (count, weight)|
        entry = Logs::Entry.of(verb: "GET", target:)
        count.times { sample.add(entry, weight:) }
      end
      assert_includes 1900..4000, sample.requests.size
      assert_in_delta 0.25, sample.requests.count { |request| request.path == "/a" }.fdiv(sample.requests.size), 0.03
    end

    def test_only_harmless_parts_of_a_query_are_kept
      query = "page=2&page%5Bsize%5D=50&sort=desc&q=ann&order=ann&offset=5551234&email=a%40b.c&ann=1&token=abc"
      expected = {"page" => "2", "page[size]" => "50", "sort" => "desc", "q" => "sample"}
      assert_equal expected, Logs::Query.harmless(query.b)
    end

    def test_weights_are_within_a_point_of_any_shares_and_add_up_to_little
      assert_equal [[5], [2, 1], [2]], Logs::Weights.of([[5003], [1995, 995], [2007]])
      random = Random.new(3)
      30.times do
        sizes = Array.new(random.rand(1..120)) { |rank| 2 + (5000 / (rank + 1)**random.rand(0.0..2.0)).to_i }
        groups = sizes.map { |size| Array.new(random.rand(1..3)) { random.rand(1..size) } }
        counts, weights = [groups, Logs::Weights.of(groups)].map { |all| all.map(&:sum) }
        assert_operator weights.sum, :<=, 100
        counts.zip(weights) { |count, weight| assert_in_delta count.fdiv(counts.sum), weight.fdiv(weights.sum), 0.01 }
      end
    end

    def test_skew_is_that_of_the_values
      random = Random.new(4)
      [0.0, 0.6, 1.1, 2.0].product([50, 5000]) do |exponent, size|
        sum = 0.0
        limits = (1..size).map { |rank| sum += rank**-exponent }
        values = Array.new(8000) { (random.rand * sum).then { |draw| limits.bsearch_index { |limit| limit >= draw } } }
        assert_in_delta exponent, Logs::Skew.of(values), 0.11, "#{size} values"
      end
      assert_equal 0.0, Logs::Skew.of([1, 1, 1, 2])
    end

    private

    def entries(text)
      parser = Logs::Parser.new
      parser.read(text.b) + parser.take_unfinished
    end

    def survey(text) = Logs::Survey.new([Logs::LogFile.new(write("x.log", text))], notify: nil).call
  end
end
