# frozen_string_literal: true

require "test_helper"

module Railgauge
  # What counts in a body or an output, and how it is shown.
  class WorkOutputsTest < Test
    include WorkCase

    def test_what_rails_and_speed_change_is_no_difference
      now = Time.now.utc
      {
        '<meta name="csrf-token" content="%s" />' => %w[abc xyz],
        '<input type="hidden" name="authenticity_token" value="%s">' => %w[abc xyz],
        '<script nonce="%s"></script>' => %w[abc xyz],
        '<link href="/assets/application-%s.css">' => %w[0123abcd fedc4567],
        '<link href="/stylesheets/application.css?%s">' => %w[1700000000 1700000001],
        '<img src="/rails/active_storage/blobs/%s/a.png">' => ["eyJfcmFp=--#{"a" * 40}", "eyJfcmFq=--#{"b" * 40}"],
        '<turbo-cable-stream-source signed-stream-name="%s">' => ["IloybGsi--#{"a" * 64}", "IloybGsj--#{"b" * 64}"],
        "<p><a>%s</a> ago</p>" => ["less than a minute", "3 minutes"],
        "%s/lib/en.yml" => %w[/a/ruby/3.1.0/gems/liquid-5.3.0 /b/ruby/3.4.0/gems/liquid-5.8.1],
        "in %s/set.rb" => %w[/usr/lib/ruby/3.1.0 /opt/lib/ruby/3.4.0],
        "Rendered in %s" => ["12 ms", "3.5 ms"],
        '{"took":%s}' => %w[12 3],
        '{"at":"%s"}' => [now, now + 7].map { |time| time.strftime("%FT%T.%LZ") }
      }.each do |template, (old, new)|
        assert_empty samples_between(format(template, old), format(template, new)), template
      end
    end

    def test_no_mask_is_slow_on_a_long_run_of_anything
      masks = Work::Masks.new(rubies: %w[3.1.2 3.4.8], printed: true)
      ["a", "1", " ", "1,", "Ix", "-a", "`", ":a", "/vite", "/gems/a", "time "].each do |unit|
        text = "eyJ#{unit * 3000} --#{"a" * 40}"
        assert_match(/\AeyJ/, Timeout.timeout(20) { masks.apply(text) })
      end
    end

    def test_what_only_looks_like_noise_is_a_difference
      [
        ["2019-05-01 10:00:00", "2019-05-01 11:00:00"],
        ["a" * 64, "b" * 64],
        ["Bake for 5 minutes", "Bake for 6 minutes"],
        ['{"duration":215}', '{"duration":216}']
      ].each { |old, new| refute_empty samples_between(old, new), old }
    end

    def test_spelling_is_no_difference
      assert_empty samples_between('{"a":1.0,"b":["<"]}', %({"b": ["\\u003c"],\n "a": 1}))
      assert_empty samples_between("<p>Hi  you<br/></p><!-- a -->", "<p>\n  Hi you\n  <br>\n</p>")
      assert_empty samples_between('3.1.2 {:a=>1, "b"=>2}', '3.4.8 {a: 1, "b" => 2}', rubies: %w[3.1.2 3.4.8])
      assert_empty samples_between("in /run/0/app.rb", "in /run/1/app.rb", folders: %w[/run/0 /run/1])
    end

    def test_order_and_shape_are_differences
      [
        ["[1,2]", "[2,1]"],
        ["[[1],[2,3]]", "[[1,2],[3]]"],
        ['[{"a":1},{"b":2}]', '[{"b":2},{"a":1}]'],
        ['{"a":1}', '{"a":"1"}'],
        ["[1]", "[]"],
        ["<h1>A</h1><p>B</p>", "<p>B</p><h1>A</h1>"],
        ["\0\1\2", "\0\1\3"],
        ["caf\xE9", "caf\xE8"]
      ].each { |old, new| assert_equal 1, samples_between(old, new).size, old }
    end

    def test_any_bytes_can_be_compared_and_shown
      random = Random.new(1)
      pieces = ["<", ">", "</p>", "<p", "<!--", "{", "}", "[", "]", '"', "\\ud800", ":", ",", "\xFF", "é", "1e999"]
      100.times do
        text = Array.new(random.rand(12)) { pieces.sample(random:) }.join
        found = samples_between(text, "x#{text}")
        assert found.one? && found.first.valid_encoding?, text.inspect
      end
    end

    def test_a_large_body_is_kept_as_checksums
      masks = Work::Masks.new
      rows = "row 1\n" * 200_000
      page = ->(token, last) { masks.checksums_of(%(<script nonce="#{token}">\n#{rows}#{last}#{rows})) }
      assert_operator page.call("a", 1).bytesize, :<, 20_000
      assert_equal page.call("a", 1), page.call("other", 1)
      refute_equal page.call("a", 1), page.call("a", 2)
      assert_equal(*['{"a":1,"b":2}', '{"b":2, "a":1}'].map { |json| Work::Checksums.of_text(json) })
    end

    def test_a_sample_is_short_and_holds_no_secret
      long = samples_between("#{"a " * 500}1#{" b" * 500}", "#{"a " * 500}2#{" b" * 500}").first
      assert_match(/\A- \.\.\.[a ]+1[b ]+\.\.\.\n\+ \.\.\.[a ]+2[b ]+\.\.\.\z/, long)
      assert_equal 4, samples_between("row\n" * 100, "").first.lines.size
      ['<input name="api_key" value="%s">', '<p id="token">%s</p>', '{"password":"%s"}'].each do |template|
        refute_match(/hunter/, samples_between(format(template, "hunter1"), format(template, "hunter2")).fetch(0))
      end
    end

    def test_ignore_takes_out_just_what_it_matches
      ignored = Work::Ignored.new(['"build":"\w+"', '"debug":\{[^}]*\}'])
      old = '{"build":"a","price":1,"id":1}'
      assert_empty samples_between(old, '{"id":1,"debug":{"a":1},"price":1,"build":"b"}', ignored:)
      assert_equal [%(- "price":1\n+ "price":2)], samples_between(old, '{"build":"b","price":2,"id":1}', ignored:)
    end

    def test_a_pattern_that_is_too_slow_is_named
      ignored = Work::Ignored.new(['(x+)+\1y'], most_seconds: 0.05)
      error = assert_raises(InputError) { ignored.remove_from(["#{"x" * 80}!y"]) }
      assert_includes error.message, '/(x+)+\1y/ is too slow'
    end

    def test_the_key_refuses_bad_patterns
      read = lambda do |text|
        Config::Patterns::IgnoreReader.read(Config::Field.of(text, "--ignore", label: "ignore"), most_seconds: 0.3)
      end
      assert_equal [["all"], ['id="\w+"']], ["ALL", 'id="\w+"'].map(&read)
      {"(a" => /not a regular expression/, '(a+)+\1$' => /too slow/, "true" => /or `all`/}.each do |text, message|
        assert_match message, assert_raises(InputError) { read.call(text) }.message
      end
    end

    def test_a_commands_own_figures_are_no_difference
      [
        "fps: %s", "Elapsed time: %s", "done, %s s", "%s i/s", "Peak memory %s MB", "GC runs: %s", "a.rb: warning: %s",
        "sort   %s00000   0.000000   1.000000 (  1.000000)"
      ].each { |line| assert_empty samples_between(format(line, 1.5), format(line, 22.5), printed: true), line }
      ["total: %s", "%s users", "users: %s", "sum %s in 3 s", "result = %s"].each do |line|
        refute_empty samples_between(format(line, 1), format(line, 2), printed: true), line
      end
    end
  end
end
