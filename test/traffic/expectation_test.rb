# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class ExpectationTest < TrafficCase
    def test_responses_that_meet_their_check_pass
      [
        [reply(status: 404), "status: 404"],
        [reply(status: 404), "status: 400..499"],
        [reply(status: 404), "status: [200, 400...500]"],
        [redirect("http://localhost/b?x=1#y"), "redirect_to: '/b'"],
        [redirect("/b?x=1", status: 303), "redirect_to: '/b?x=1'"],
        [redirect("/caf%C3%A9"), "redirect_to: '/café'"],
        [redirect("http://localhost/t/12?x=1"), 'redirect_to: %r{\A/t/\d+\z}'],
        [redirect("/t?page=2"), 'redirect_to: /\?page=\d/'],
        [redirect("https://pay.test/x?y=1"), "redirect_to: 'https://pay.test/x'"],
        [redirect("https://pay.test/x"), 'redirect_to: %r{\Ahttps://pay}'],
        [redirect("/b", status: 201), "status: 201, redirect_to: '/b'"],
        [reply("café \xFF 12"), 'contains: ["é", /é .+ \d+/]']
      ].each do |answer, check|
        serve(answer)
        play("user.post '/a', #{check}")
        assert_equal 1, received.size
      end
    end

    def test_responses_that_miss_say_what_was_expected_and_what_came
      [
        [redirect("/b"), "query: {}", "2xx, got 302 to /b"],
        [reply, "status: [201, 300..399]", "201 or 300..399, got 200"],
        [reply, "redirect_to: '/b'", "a redirect to /b, got 200"],
        [redirect("/b", status: 200), "redirect_to: '/b'", "got 200 to /b"],
        [reply(status: 302), "redirect_to: '/b'", "got 302"],
        [redirect("/b/c"), "redirect_to: '/b'", "got 302 to /b/c"],
        [redirect("/b?x=2"), "redirect_to: '/b?x=1'", "got 302 to /b?..."],
        [redirect("/b"), "status: 303, redirect_to: '/b'", "303 to /b, got 302"],
        [redirect("http://other.test/b"), "redirect_to: '/b'", "got 302 to http://other.test/b"],
        [redirect("//other.test/b"), "redirect_to: %r{/b}", "got 302 to //other.test/b"],
        [redirect("/login?return_to=/t/1"), 'redirect_to: %r{/t/\d+\z}', "got 302 to /login?..."],
        [redirect("https://localhost/a", status: 308), "redirect_to: '/a'", "got 308 to https://localhost/a"],
        [reply("one"), "contains: %w[one two]", 'to contain "two", got 200'],
        [reply("one"), "contains: /2/", "to contain /2/"]
      ].each do |answer, check, message|
        assert_includes failure(answer, "post '/a', #{check}").message, message
      end
    end

    def test_a_form_that_fails_with_200_is_named_unless_the_scenario_expects_it
      refused = reply('<div id="errorExplanation">Subject cannot be blank</div>')
      error = failure(refused, 'post "/issues", form: {subject: ""}')

      assert_match(/action try.*shows the form's errors/, error.message)
      assert_match(/refused/, error.hint)
      assert_operator play('user.post "/issues", form: {subject: ""}, status: 200'), :>, 0
    end

    def test_the_usual_traps_get_a_hint
      [
        [redirect("http://localhost/users/sign_in"), "get '/'", /not signed in/],
        [redirect("/session/new"), "post '/session', redirect_to: '/'", /password is wrong, or a rate limit/],
        [redirect("https://localhost/", status: 301), "get '/'", /force_ssl/],
        [redirect("https://www.shop.test/a", status: 301), "get '/a'", /`headers "Host" => "www.shop.test", "X-For/],
        [redirect("http://www.shop.test", status: 301), "get '/'", /`headers "Host" => "www.shop.test"`/],
        [redirect("/home"), "get '/'", /never followed/],
        [reply("", status: 403), "get '/'", /block the host localhost/],
        [reply(status: 422), "post '/'", /CSRF.*no token was sent/],
        [reply(status: 429), "get '/'", /limits the rate/],
        [reply, "post '/login', redirect_to: '/'", /refused and shown again/],
        [reply('<input type="password">'), "get '/', contains: 'Hello'", /may not be signed in/],
        [reply(status: 404), "get '/'", /no such route/],
        [reply(status: 500), "get '/'", /its log/]
      ].each { |answer, code, hint| assert_match hint, failure(answer, code).hint }
    end

    def test_the_excerpt_is_short_plain_text
      head = "<head><style>a{}</style><script>x<1</script></head>"
      body = "<!-- no --><h1 a='>'>It&#39;s\e[31m \xFFbad</h1>\n<p>#{"word " * 200}"
      details = failure(reply(head + body, status: 500), "get '/'").details

      assert_match(/\AIt's \[31m \uFFFDbad word /, details)
      assert_equal 303, details.length
    end

    def test_no_secret_reaches_a_message
      form_page = reply('<meta name="csrf-token" content="tok3n">', headers: {"Set-Cookie" => "id=c00kie"})
      echo = %(Bad hun&amp;ter2, qu3ry, c00kie, n3w, tok3n, b3arer, #{"f0" * 20}, {"api_key":"k3y"})
      serve(form_page, reply(echo, status: 422, headers: {"Set-Cookie" => "id=n3w"}))
      error = assert_raises(Traffic::WrongResponse) { play(<<~RUBY) }
        user.get "/"
        user.post "/a", query: {t: "qu3ry"}, form: {u: {password: "hun&ter2"}},
          headers: {Authorization: "Bearer b3arer"}
      RUBY

      refute_match(/ter2|qu3ry|c00kie|n3w|tok3n|b3arer|f0f0|k3y/, error.explanation)
      assert_match(/\ABad \[hidden\], /, error.details)
    end

    def test_a_secret_is_hidden_however_its_entities_read
      details = Traffic::Excerpt.of("caf&eacute;42 and hunter&copy;2", secrets: ["café42", "hunter&copy;2"])

      assert_equal "[hidden] and [hidden]", details
    end

    def test_a_body_that_is_not_json_is_the_apps_fault
      error = failure(reply("<html>"), "get('/a').json")

      assert_includes error.explanation,
        ":3: action try, user 1: expected JSON from GET /a, got 200 with 6 bytes of text/html"
    end

    private

    def failure(answer, code)
      serve(answer)
      assert_raises(Traffic::WrongResponse, code) { play("user.#{code}") }
    end
  end
end
