# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class BrowserTest < TrafficCase
    def test_cookies_are_replaced_and_go_only_under_their_path
      jar = Traffic::CookieJar.new
      jar.store("a=1; path=/\nb=x=y; Path=/admin; Secure\nc=3\nnameless\n=4\nflag; path=/", "/shop/cart")
      jar.store("a=2; HttpOnly", "/login")
      assert_equal ["a=2", "b=x=y; a=2", "b=x=y; a=2", "a=2", "c=3; a=2"], %w[/ /admin /admin/x /administer /shop/x].map { |path| jar.header(path) }
    end

    def test_a_cookie_set_again_and_again_keeps_its_latest_value
      jar = Traffic::CookieJar.new
      lines = ["s=1; path=/", "s=22; path=/", "s=3\nt=4; path=/", "s=5; max-age=0; path=/", "s=6; path=/", "ss=7; path=/"]
      headers = lines.map { |line| jar.store(line, "/").then { jar.header("/") } }
      assert_equal ["s=1", "s=22", "s=3; t=4", "t=4", "t=4; s=6", "t=4; s=6; ss=7"], headers
    end

    def test_cookies_are_deleted_by_max_age_or_a_past_date
      {
        "max-age=0" => nil, "Max-Age=-1" => nil, "expires=Thu, 01 Jan 1970 00:00:00 GMT" => nil, "Expires=Thu, 01-Jan-70 00:00:01 GMT" => nil,
        "expires=#{(Time.now - 60).httpdate}" => nil, "expires=#{(Time.now + 3600).httpdate}" => "a=2", "expires=soon" => "a=2",
        "max-age=60; expires=Thu, 01 Jan 1970 00:00:00 GMT" => "a=2"
      }.each do |attributes, header|
        jar = Traffic::CookieJar.new
        jar.store("a=1\na=2; #{attributes}", "/")
        assert_equal [header], [jar.header("/")], attributes
      end
    end

    def test_writes_carry_the_token_of_the_users_last_page_that_had_one
      json = reply('"<meta name=csrf-token content=json>"', headers: {"Content-Type" => "application/json"})
      serve(reply, meta("old"), reply("\xFF<meta content='n+w&#x2F;=' name='csrf-token' />"), json, reply("about csrf-token"))
      client = client_for(scenario_of("user.post '/'\n20.times { user.get '/' }\nuser.post '/'"))
      [1, 2].each { |user| client.play(step(user:)) }
      assert_equal [nil] * 21 + ["n+w/="] + [nil] * 22, received.map { |request| request.headers["X-CSRF-Token"] }
    end

    def test_without_a_meta_tag_the_form_with_that_action_gives_the_token
      tokens = Traffic::CsrfTokens.new
      tokens.see(page('<meta name="csrf-token" content="stale">'))
      tokens.see(page(<<~HTML))
        <form action="/logout"><input type="hidden" name="authenticity_token" value="out" /></form> é
        <form action="/search"><input name="q" value="no"></form>
        <form method="post" action="http://localhost/posts?a=1&amp;b=2"><input value="post" name="authenticity_token"></form>
      HTML
      assert_equal %w[post out out], %w[/posts /logout /search].map { |path| tokens.for(path) }
    end

    def test_a_token_cannot_add_a_header
      serve(meta("a\r\nX-Evil: 1"))
      play("user.get '/'\nuser.post '/'")
      refute_match(/Evil/, received.last.raw)
    end

    private

    def page(html) = Traffic::Response.new(nil, 200, Traffic::ResponseHeaders.new(""), html.b, 0.0)

    def meta(token) = reply(%(<meta name="csrf-token" content="#{token}">))
  end
end
