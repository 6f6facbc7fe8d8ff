# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class CsrfTokensTest < TrafficCase
    def test_writes_carry_the_token_of_the_users_last_page_that_had_one
      newer = reply("\xFF<meta content='n+w&#x2F;=' name='csrf-token' />")
      json = reply('"<meta name=csrf-token content=json>"', headers: {"Content-Type" => "application/json"})
      serve(reply, reply(meta("old")), newer, json, reply("about csrf-token"))
      client = client_for(scenario_of("user.post '/'\n20.times { user.get '/' }\nuser.post '/'"))
      [1, 2].each { |user| client.play(step(user:)) }

      sent_tokens = received.map { |request| request.headers["X-CSRF-Token"] }
      assert_equal [nil] * 21 + ["n+w/="] + [nil] * 22, sent_tokens
    end

    def test_the_newest_token_counts_however_many_pages_were_passed_over
      (1..40).to_a.product([0, 1, 7, 8, 20]) do |with_token, without|
        pages = (1..with_token).map { |number| meta("token-#{number}") } + ["no token"] * without
        assert_equal "token-#{with_token}", tokens_after(*pages).for("/")
      end
    end

    def test_a_large_page_is_read_at_once_and_not_held
      page = "#{meta("large")}#{" " * Traffic::CsrfTokens::MAX_UNREAD_BYTES}".b
      tokens = Traffic::CsrfTokens.new
      tokens.see(Traffic::Response.new(nil, 200, "", page, 0.0))
      page.clear

      assert_equal "large", tokens.for("/")
    end

    def test_without_a_meta_tag_the_form_with_that_action_gives_the_token
      tokens = tokens_after(meta("stale"), <<~HTML)
        <form action="/logout"><input type="hidden" name="authenticity_token" value="out" /></form> é
        <form action="/search"><input name="q" value="no"></form>
        <form method="post" action="http://localhost/posts?a=1&amp;b=2">
          <input value="post" name="authenticity_token">
        </form>
      HTML

      assert_equal %w[post out out], %w[/posts /logout /search].map { |path| tokens.for(path) }
    end

    def test_a_forms_action_is_read_past_an_arrow_and_with_its_entities_decoded
      tokens = tokens_after(<<~HTML)
        <form action="/first"><input name="authenticity_token" value="first"></form>
        <FORM data-action="submit->form#check" action="/caf&#233;"><input name=authenticity_token value=second></FORM>
      HTML

      assert_equal "second", tokens.for("/caf%C3%A9")
    end

    def test_a_token_in_a_comment_or_a_script_does_not_count
      tokens = tokens_after("<!-- #{meta("commented")} --><script>'#{meta("scripted")}'</script>#{meta("real")}")

      assert_equal "real", tokens.for("/")
    end

    def test_a_token_cannot_add_a_header
      serve(reply(meta("a\r\nX-Evil: 1")), reply(meta("a&#13;&NewLine;X-Evil: 1")), reply)
      play("2.times { user.get '/' }\nuser.post '/'")

      refute_match(/Evil/, received.last.raw)
    end

    private

    def meta(token) = %(<meta name="csrf-token" content="#{token}">)

    def tokens_after(*pages)
      tokens = Traffic::CsrfTokens.new
      pages.each { |html| tokens.see(page(html)) }
      tokens
    end
  end
end
