# frozen_string_literal: true

require_relative "traffic_case"
require "uri"

module Railgauge
  class RequestTest < TrafficCase
    def test_reads_and_writes_carry_a_browsers_headers
      play("user.get '/'\nuser.post '/', form: {a: 'é'}\nuser.patch '/', json: {a: 'é'}\nuser.delete '/'")
      read, form, json, empty = received.map(&:headers)
      assert_equal %w[Host User-Agent Accept X-Railgauge-Action], read.keys
      assert_equal "localhost", read["Host"]
      assert_match(/Railgauge/, read["User-Agent"])
      assert_match(%r{\Atext/html}, form["Accept"])
      assert_equal %w[http://localhost same-origin], form.values_at("Origin", "Sec-Fetch-Site")
      assert_equal "application/x-www-form-urlencoded", form["Content-Type"]
      assert_equal ["application/json"] * 2, json.values_at("Accept", "Content-Type")
      assert_equal ["0", nil], empty.values_at("Content-Length", "Content-Type")
      assert_equal ["", "a=%C3%A9", '{"a":"é"}'.b, ""], received.map(&:body)
    end

    def test_given_headers_win_in_any_case_and_origin_follows_them
      serve(reply('<meta name="csrf-token" content="t">', headers: {"Set-Cookie" => "a=1"}))
      scenario = Railgauge.scenario do
        headers "Host" => "shop.test", "X-Forwarded-Proto" => "https"
        action :try do |user|
          user.post "https://shop.test/a"
          user.post "/b",
            headers: {"host" => "b.test:8080", "user-agent" => nil, "cookie" => "c=é", "X-CSRF-Token" => "mine"}
        end
      end
      client_for(scenario).play(step)
      first, second = received

      assert_equal "/a", first.target
      assert_equal ["shop.test", "https://shop.test"], first.headers.values_at("Host", "Origin")
      assert_equal "https://b.test:8080", second.headers["Origin"]
      overridden_lines = second.raw.scan(/^(?:host|cookie|user-agent|x-csrf-token):[^\r]*/i)
      assert_equal ["host: b.test:8080", "cookie: c=é".b, "X-CSRF-Token: mine"], overridden_lines
    end

    def test_forms_and_queries_nest_the_rails_way
      play(<<~RUBY)
        user.get "/s?a=1", query: {q: "x y", f: {tags: %w[a b], none: [], nil: nil}, rows: [{id: 1}, {id: 2}]}
        user.get "/s", query: {}
      RUBY
      nested, empty = received.map(&:target)

      assert_equal "/s?a=1&q=x y&f[tags][]=a&f[tags][]=b&f[nil]=&rows[][id]=1&rows[][id]=2",
        URI.decode_www_form_component(nested)
      assert_equal "/s", empty
    end

    def test_bad_requests_are_refused_before_anything_is_sent
      {
        "get 'http://other.test/'" => /another host/,
        "get '//other.test/'" => /another host/,
        "get 'http://localhost@other.test/'" => /another host/,
        "get 'topics'" => /must start with/,
        "get nil" => /must be a String, not nil/,
        'get "/a\r\nX: y"' => /line break/,
        'get "/a\n"' => /line break/,
        'get "/", headers: {"X" => "a\nb"}' => /line break/,
        'get "/", headers: {"X\r\nY" => "a"}' => /header's name/,
        "post '/', headers: {'content-length' => 1}" => /cannot be set/,
        "post '/', from: {}" => /did you mean `form`/,
        "post '/', username: 'a'" => /parameters go inside/,
        "post '/', form: {}, json: {}" => /not both/,
        "post '/', form: 'a=1'" => /take a Hash/,
        "get '/', form: {a: 1}" => /use `query:`/,
        "get '/', status: :ok" => /`status:` takes/,
        "get '/', contains: ''" => /`contains:` takes/,
        "get '/', contains: []" => /`contains:` takes/,
        "get '/', redirect_to: true" => /`redirect_to:` takes/
      }.each do |code, message|
        error = assert_raises(InputError, code) { play("user.#{code}") }
        assert_match message, error.explanation
        assert_equal 3, error.at.line
      end
      assert_empty received
    end
  end
end
