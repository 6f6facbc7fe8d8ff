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
      assert_equal %w[http://localhost same-origin application/x-www-form-urlencoded], form.values_at("Origin", "Sec-Fetch-Site", "Content-Type")
      assert_equal ["application/json"] * 2, json.values_at("Accept", "Content-Type")
      assert_equal ["0", nil], empty.values_at("Content-Length", "Content-Type")
      assert_equal ["", "a=%C3%A9", '{"a":"é"}'.b, ""], received.map(&:body)
    end

    def test_given_headers_win_in_any_case_and_origin_follows_them
      serve(reply('<meta name="csrf-token" content="t">', headers: {"Set-Cookie" => "a=1"}))
      client_for(Railgauge.scenario do
        headers "Host" => "shop.test", "X-Forwarded-Proto" => "https"
        action :try do |user|
          user.post "https://shop.test/a"
          user.post "/b", headers: {"host" => "b.test:8080", "user-agent" => nil, "cookie" => "c=é", "X-CSRF-Token" => "mine"}
        end
      end).play(step)
      first, second = received
      assert_equal ["/a", "shop.test", "https://shop.test"], [first.target, *first.headers.values_at("Host", "Origin")]
      assert_equal "https://b.test:8080", second.headers["Origin"]
      assert_equal ["host: b.test:8080", "cookie: c=é".b, "X-CSRF-Token: mine"], second.raw.scan(/^(?:host|cookie|user-agent|x-csrf-token):[^\r]*/i)
    end

    def test_forms_and_queries_nest_the_rails_way
      play("user.get '/s?a=1', query: {q: 'x y', f: {tags: %w[a b], none: [], nil: nil}, rows: [{id: 1}, {id: 2}]}\nuser.get '/s', query: {}")
      assert_equal "/s?a=1&q=x y&f[tags][]=a&f[tags][]=b&f[nil]=&rows[][id]=1&rows[][id]=2", URI.decode_www_form_component(received[0].target)
      assert_equal "/s", received[1].target
    end

    def test_any_text_survives_form_encoding
      random = Random.new(1)
      alphabet = "ab &=+%#?/;\r\n\"'é日😀".chars
      200.times do
        key, one, two = Array.new(3) { Array.new(random.rand(1..12)) { alphabet.sample(random:) }.join }
        encoded = Traffic::Form.encode({"outer" => {key => [one, two]}, key => one})
        assert_match(/\A[\w%+&=*.-]+\z/, encoded)
        assert_equal [["outer[#{key}][]", one], ["outer[#{key}][]", two], [key, one]], URI.decode_www_form(encoded)
      end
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

    def test_a_response_offers_its_parts
      serve(reply('{"name":"é"}', status: 201, headers: {"X-Id" => 7}))
      response = result_of { |user| user.post "/" }
      assert_equal [201, '{"name":"é"}', {"name" => "é"}, nil], [response.status, response.body, response.json, response.location]
      assert_equal %w[7 7], response.headers.values_at("X-Id", "x-id")
    end

    def test_a_location_serves_as_the_next_path
      {
        "http://localhost/t/1?a=b#c" => "/t/1?a=b", "http://LOCALHOST:3000" => "/", "/é" => "/%C3%A9", "edit" => "/a/edit",
        "../c" => "/c", "?page=2" => "/a/b?page=2"
      }.each do |location, path|
        serve(redirect(location), reply)
        play("user.get user.post('/a/b', status: 302).location")
        assert_equal path, received.last.target
      end
      serve(redirect("http://other.test/a"))
      assert_raises(InputError) { play("user.get user.post('/', status: 302).location") }
      assert_equal 1, received.size
    end
  end
end
