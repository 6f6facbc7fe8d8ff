# frozen_string_literal: true

require_relative "traffic_case"

module Railgauge
  class SessionsTest < TrafficCase
    def test_each_session_of_a_user_keeps_its_own_cookies_token_and_headers
      serve do |request|
        name = request.target.delete("/")
        reply(%(<meta name="csrf-token" content="of-#{name}">), headers: {"Set-Cookie" => "who=#{name}; path=/"})
      end
      scenario = Railgauge.scenario do
        sign_in do |user|
          user.get "/usual"
          user.headers "X-Api" => "usual"
          user.as :admin
          user.get "/admin#{user.number}"
        end
        action(:usual) { |user| user.post "/" }
        %w[admin visitor].each { |name| action(name) { |user| user.as(name).then { user.post "/" } } }
      end
      client = client_for(scenario).tap(&:sign_in)
      %w[admin usual visitor].each { |action| client.play(step(action, user: 2)) }

      sent = received.last(3).map { |request| request.headers.values_at("Cookie", "X-CSRF-Token", "X-Api") }
      assert_equal [["who=admin2", "of-admin2", nil], %w[who=usual of-usual usual], [nil, nil, nil]], sent
    end

    def test_a_form_in_a_turbo_stream_does_not_displace_the_token_of_the_page
      form = '<form action="/follows/1"><input name="authenticity_token" value="of-form"></form>'
      stream = reply("<turbo-stream><template>#{form}</template></turbo-stream>",
        headers: {"Content-Type" => "text/vnd.turbo-stream.html"})
      serve(reply('<meta name="csrf-token" content="of-page">'), stream)
      play('user.get "/"; user.post "/follows"; user.post "/posts"')

      assert_equal "of-page", received.last.headers["X-CSRF-Token"]
    end

    def test_a_session_needs_a_name
      assert_match(/user.as takes a name/, assert_raises(Traffic::ScenarioError) { play("user.as") }.message)
    end
  end
end
