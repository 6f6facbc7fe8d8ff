# frozen_string_literal: true

require "test_helper"

# standard:disable Lint/InterpolationCheck -- these strings are the code of a scenario
module Railgauge
  class RoutesSourceTest < Test
    MODELS = [
      {"name" => "User", "words" => %w[user users], "columns" => %w[id username], "handles" => %w[username]},
      {"name" => "Tag", "words" => %w[tag tags], "columns" => %w[id tag]},
      {"name" => "Hat", "words" => %w[hat hats], "empty" => true},
      {
        "name" => "Story", "words" => %w[story stories], "columns" => %w[id title], "handles" => %w[short_id],
        "parents" => {"user" => "User"}, "visible" => {"deleted_at" => nil}, "owned" => "account.stories",
        "field" => "title"
      },
      {"name" => "Comment", "words" => %w[comment comments], "parents" => {"story" => "Story"}}
    ].map { |model| model.merge("param" => model["words"].first) }.freeze
    ACCOUNT = {"model" => "User", "logins" => %w[email username], "token" => "api_key"}.freeze
    STORIES = "Story.where(deleted_at: nil).reorder(:id).limit(100)"

    def test_parameters_become_lists_of_rows
      {
        "/s/:id stories#show" => ['"/s/#{user.record(:story)}"', "#{STORIES}.filter_map(&:to_param)"],
        "/stories/:id/feed home#feed" => ['"/stories/#{user.record(:story)}/feed"', /\AStory/],
        "/~:username home#by" => ['"/~#{user.record(:user_username)}"', /\AUser.*&:username/],
        "/t/:tag/page/:page home#tag" => ['"/t/#{user.record(:tag_name)}/page/1"', /\ATag.*&:tag/],
        "/s/:id/:title stories#show" => [
          'format("/s/%s/%s", *user.record(:story_and_story_title))', /\[row.to_param, row.title.to_s.parameterize\]/
        ],
        "/users/:user_id/100%/:id comments#show" => [
          'format("/users/%s/100%%/%s", *user.record(:user_and_comment))',
          /\AComment.joins\(story: :user\).*\[row.story.user.to_param, row.to_param\]/
        ]
      }.each do |line, (code, rows)|
        path = paths_of("GET #{line}").first
        assert_equal code, path.code
        assert_operator rows, :===, path.records.values.first
      end
    end

    def test_the_rows_of_their_owner_and_other_handles_are_there_to_fall_back_on
      names = paths_of("GET /s/:id stories#show").flat_map { |path| path.records.keys }
      assert_equal %w[story own_story story_short_id own_story_short_id], names
      own = paths_of("GET /c/:id comments#show").last.records.fetch("own_comment")
      assert_match(/\AComment.where\(story: account.stories\)/, own)
    end

    def test_a_path_takes_a_skew_and_given_values_as_text
      path = paths_of("GET /:locale/s/:id stories#show", skew: {"id" => 1.104}, values: {"locale" => '#{x}"'}).first
      assert_equal '"/\#{x}\"/s/#{user.record(:story, skew: 1.1)}"', path.code
    end

    def test_what_cannot_or_should_not_be_requested_is_left_out
      lines = ["/hats/:id hats#show", "/top/:period home#top", "/logout login#logout", "/settings/2fa settings#second"]
      assert_empty source(*lines.map { |line| "GET #{line}" }).actions
      assert_empty source("GET /setup/tutorial tutorials#index").actions
      assert_equal 1, source("GET /blog_outline training_sessions#index").actions.size
    end

    def test_main_pages_come_first_and_weigh_most
      routes = ["/admin/tags admin/tags#index", "/about pages#about", "/s/:id stories#show", "/ home#index"]
      actions = source(*routes.map { |line| "GET #{line}" }).actions
      expected = {"home_index" => 12, "stories_show" => 6, "pages_about" => 1, "admin/tags_index" => 1}
      assert_equal expected.to_a, actions.map { |draft| [draft.name, draft.weight] }
    end

    def test_an_update_gets_its_form_first
      update = source("GET /stories/:id/edit stories#edit", "PATCH /stories/:id stories#update").actions.last
      assert_equal <<~'RUBY'.lines(chomp: true), update.lines
        id = user.record(:story)
        user.get "/stories/#{id}/edit", contains: 'name="story[title]"'
        user.patch "/stories/#{id}", form: {"story[title]" => user.words(4)}, redirect_to: %r{\A/}
      RUBY
    end

    def test_no_update_changes_what_another_path_finds_its_row_by
      routes = ["GET /stories/:id/edit stories#edit", "PATCH /stories/:id stories#update", "GET /by/:title stories#by"]
      assert_equal %w[stories_by stories_edit], source(*routes).actions.map(&:name)
    end

    def test_a_tour_has_every_row_and_does_not_follow_the_order_in_which_users_own_them
      stops = Onboarding::Trying::Tour.new(Traffic::Records::List.new([[*0...40]])).stops(4)
      assert_equal [*0...40], stops.map(&:last).sort
      assert_operator stops.count { |user, position| user == position % 4 + 1 }, :<, 20
    end

    def test_a_search_looks_for_words_that_rows_hold
      search = source("GET /s/:id stories#show", "GET /search search#index").actions.last
      assert_equal ['user.get "/search", query: {q: user.record(:story_word)}'], search.lines
      assert_includes search.records.fetch("story_word"), "#{STORIES}.filter_map { |row| row.title"
    end

    def test_the_sign_in_form_is_read_from_its_page
      html = <<~HTML
        <form action="/search"><input name="q"></form>
        <form action="/join"><input type="password" name="a"><input type="password" name="b"></form>
        <FORM action="https://shop.test/session?x=1"><input type="hidden" name="authenticity_token" value="t">
        <input type="hidden" name="nonce" value="n"><input type="hidden" name="back" value="">
        <input name="site"><input type="text" name="user[login]"><input type="PASSWORD" name="user[secret]">
      HTML
      lines = source("GET / home#index", "sign_in_page" => {"path" => "/in", "html" => html}).sign_in
      assert_equal 'page = user.get "/in"', lines.first
      assert_includes lines, 'user.post "/session", form: {nonce: page.field("nonce"), ' \
        '"user[login]" => "railgauge#{user.number}", "user[secret]" => "Railgauge-sample-1"},'
      assert_nil source("GET / home#index").sign_in
    end

    def test_rodas_branches_are_followed_while_they_are_fixed
      paths = Onboarding::Routing::RodaTree.paths_in(<<~RUBY)
        route do |r|
          r.on "albums" do
            r.get("new") { view "new" }
            r.on Integer do |id|
              r.get "tracks" do
              end
            end
            r.is do
              r.get { "list" }
            end
          end
          r.post "import" do
          end
          r.is "api", "v1" do
          end
        end
      RUBY
      assert_equal %w[/albums /albums/new /api/v1], paths.uniq
    end

    private

    def report(*lines, **more)
      routes = lines.map do |line|
        verb, path, controller, action = line.split(/[ #]/)
        {"verb" => verb, "path" => path, "controller" => controller, "action" => action, "own" => true}
      end
      event = {"routes" => routes, "models" => MODELS, "account" => ACCOUNT, "headers" => {}}
      Onboarding::RouteReport.from_stored(event.merge(more))
    end

    def paths_of(line, **options) = report(line).then { |found| found.paths_of(found.routes.first, **options) }

    def source(...) = Onboarding::Sources::RoutesSource.new(report(...))
  end
end
# standard:enable Lint/InterpolationCheck
