# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class ClientTest < TrafficCase
    ANY_FORUM_PAGE = <<~TEXT
      Sign in Signed in as user1< Signed in as user2< <tr class="topic" <article class="post" <mark> "preview":
    TEXT

    def test_variants_on_different_ports_get_the_same_bytes
      scenario = Traffic::Scenario.for(Workload.builtin("forum"))
      steps = Traffic::Deck.new(scenario, users: 2, seed: SEED).deal(40)
      first, second = Array.new(2) do
        client = client_for(scenario, port: serve { |request| forum(request) }.port)
        client.sign_in
        steps.each { |step| assert_operator client.play(step), :>, 0.0 }
        assert_equal 46, client.requests
        received
      end
      assert_equal first.map(&:raw), second.map(&:raw)
      assert_equal [1], first.map(&:connection).uniq
      assert_operator first.map(&:raw).uniq.size, :>, 30
    end

    def test_randomness_belongs_to_the_step
      drawn = []
      client = client_for(Railgauge.scenario do
        action :try do |user|
          numbers = [user.rand, user.rand(10**9), user.rand(5..9), user.pick(%w[a b c])]
          drawn << {numbers:, words: user.words(3), sentence: user.sentence, paragraph: user.paragraph}
          user.get "/"
        end
      end)
      [7, 8, 7].each { |seed| client.play(step(seed:)) }
      assert_equal drawn[0], drawn[2]
      refute_equal drawn[0], drawn[1]
      assert_match(/\A[a-z]+ [a-z]+ [a-z]+\z/, drawn[0][:words])
      assert_match(/\A[A-Z][a-z ]+\.\z/, drawn[0][:sentence])
    end

    def test_time_is_the_sum_of_the_requests_alone
      responses = []
      scenario = Railgauge.scenario { action(:try) { |user| responses << user.get("/a") << user.get("/b") } }
      assert_equal client_for(scenario).play(step), responses[0].seconds + responses[1].seconds
    end

    def test_each_user_signs_in_and_keeps_their_own_cookies
      serve do |request|
        id = request.target[%r{\A/in/(\d)}, 1]
        id ? reply(headers: {"Set-Cookie" => "id=#{id}; path=/; secure"}) : reply
      end
      client = client_for(Railgauge.scenario do
        sign_in { |user| user.get "/in/#{user.number}" unless user.number == 3 }
        action(:try) { |user| user.get "/" }
      end, users: 3)
      client.sign_in
      [2, 1, 3].each { |user| client.play(step(user:)) }
      assert_equal [nil, nil, "id=2", "id=1", nil], received.map { |request| request.headers["Cookie"] }
    end

    def test_each_user_remembers_its_own_values
      client = client_for(scenario_of(<<~RUBY))
        user.memory[:count] = user.memory.fetch(:count, 0) + 1
        user.get "/" + user.memory[:count].to_s
      RUBY
      [1, 2, 1].each { |user| client.play(step(user:)) }
      assert_equal %w[/1 /1 /2], received.map(&:target)
    end

    def test_mistakes_with_files_and_time_point_at_their_line
      [
        'user.post "/", form: {a: user.file("absent.png")}',
        'user.post "/", json: {a: user.file("a", content: "")}',
        "user.think(-1)",
        "user.think(1..)",
        "sleep 1"
      ].each do |code|
        error = assert_raises(InputError, code) { play(code) }
        assert_equal 3, error.at.line
      end
    end

    def test_an_action_without_a_request_is_refused
      error = assert_raises(InputError) { play("user.rand") }
      assert_match(/scenario.rb:2: action try, user 1: sent no request/, error.explanation)
    end

    def test_a_rescued_failure_still_fails
      serve(reply(status: 500), reply)
      error = assert_raises(Traffic::WrongResponse) { play(<<~RUBY) }
        begin
          user.get "/a"
        rescue Exception
          user.get "/b"
        end
      RUBY
      assert_match(%r{scenario.rb:4: action try, user 1, GET /a: expected 2xx, got 500}, error.explanation)
    end

    def test_a_user_kept_from_an_earlier_action_is_refused
      client = client_for(scenario_of("(@kept ||= user).get '/'"))
      client.play(step)
      assert_match(/:3: .*kept from an earlier action/, assert_raises(InputError) { client.play(step) }.explanation)
    end

    def test_ruby_errors_point_at_their_line
      {
        "user.gett '/'" => /unknown method `gett` for the user\nHint: did you mean `get`/,
        "usr.get '/'" => /unknown method or variable `usr`\nHint: did you mean `user`/,
        "user.get('/').bdy" => /did you mean `body`/,
        "{password: 'hunter2'}.nope" => /unknown method `nope` for Hash\z/,
        "1 / 0" => /divided by 0 \(ZeroDivisionError\)/,
        "exit" => /must not call `exit`/,
        "raise NotImplementedError" => /NotImplementedError/,
        "user.get \"/\#{rand(5)}\"" => /use `user.rand`/,
        "user.pick([])" => /nothing to pick/
      }.each do |code, message|
        error = assert_raises(InputError, code) { play(code) }
        assert_match message, error.explanation
        assert_equal 3, error.at.line, code
      end
    end

    def test_a_failure_in_sign_in_names_it_and_the_user
      serve(reply, reply(status: 429))
      client = client_for(scenario_from(<<~RUBY))
        Railgauge.scenario do
          sign_in { |user| user.post "/login" }
          action(:a) {}
        end
      RUBY
      error = assert_raises(Traffic::WrongResponse) { client.sign_in }
      assert_match(%r{:2: sign_in, user 2, POST /login: expected 2xx, got 429}, error.explanation)
    end

    def test_a_failure_tells_its_problem_without_the_action_and_user
      serve(reply(status: 500), :close)
      wrong = assert_raises(Traffic::WrongResponse) { play("user.get '/a'") }
      missing = assert_raises(Traffic::NoResponse) { play("user.get '/b'") }

      assert_equal "GET /a: expected 2xx, got 500", wrong.problem
      assert_equal "GET /b: the server closed the connection without answering", missing.problem
    end

    def test_the_problem_is_the_whole_message_where_no_request_was_under_way
      ["user.rand", "user.gett '/'", "user.get 'topics'"].each do |code|
        error = assert_raises(InputError, code) { play(code) }
        assert_match(/\Aaction try, user 1: /, error.message)
        assert_equal error.message, error.problem
      end
    end

    private

    def forum(request)
      case "#{request.verb} #{request.target}"
      when "POST /login" then redirect("http://localhost/latest")
      when "POST /topics" then redirect("http://localhost/topics/301")
      when /\APOST/ then reply('{"html":""}', status: 201)
      else reply(ANY_FORUM_PAGE)
      end
    end
  end
end
