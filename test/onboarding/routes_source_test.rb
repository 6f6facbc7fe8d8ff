# frozen_string_literal: true

require "test_helper"

module Railgauge
  class RoutesSourceTest < Test
    RECORDS = {"ids" => %w[1 2 3], "param" => "post", "fields" => ["title"]}.freeze
    DEVISE = {"kind" => "Devise", "page" => "/in", "post" => "/in", "scope" => "user", "login" => "email"}.freeze

    def test_a_resource_gets_its_pages_and_an_update
      actions = source(posts).actions
      assert_equal %w[posts_index posts_show posts_update], actions.map(&:name)
      assert_equal <<~'RUBY'.lines(chomp: true), actions.last.lines
        id = user.rand(1..3)
        user.get "/posts/#{id}/edit"
        user.patch "/posts/#{id}", form: {post: {title: user.words(4)}}, redirect_to: %r{\A/}
      RUBY
    end

    def test_ids_with_gaps_are_listed
      show = route("GET", "/posts/:id", "show", "ids" => %w[1 5 first])
      assert_equal [%(user.get "/posts/\#{user.pick([1, 5, "first"])}")], source([show]).actions.first.lines
    end

    def test_what_cannot_or_should_not_be_requested_is_left_out
      routes = [
        route("GET", "/posts/:id", "show", "ids" => []),
        route("GET", "/posts/:action", nil),
        route("GET", "/logout", "logout"),
        route("GET", "/up", "health", "own" => false)
      ]
      assert_empty source(routes).actions
    end

    def test_users_sign_in_only_where_the_scheme_is_known
      assert_nil source(posts).sign_in
      lines = source(posts, sign_in: DEVISE).sign_in
      assert_match(%r{\Auser.get "/posts", status: 200..303}, lines.first)
      assert_includes lines.join, 'form: {user: {email: "railgauge#{user.number}@example.com", password: '
    end

    private

    def posts
      [
        route("GET", "/posts", "index"), route("GET", "/posts/:id", "show"),
        route("GET", "/posts/:id/edit", "edit"), route("PATCH", "/posts/:id", "update")
      ]
    end

    def route(verb, path, action, changes = {})
      own_route = {"verb" => verb, "path" => path, "controller" => "posts", "action" => action, "own" => true}
      own_route.merge(RECORDS, changes)
    end

    def source(routes, sign_in: nil)
      event = {"routes" => routes, "sign_in" => sign_in, "headers" => {}}
      Onboarding::Sources::RoutesSource.new(Onboarding::RouteReport.from_stored(event))
    end
  end
end
