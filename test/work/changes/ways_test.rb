# frozen_string_literal: true

require "test_helper"

module Railgauge
  class WaysTest < Test
    FILES = {
      "app/controllers/stories_controller.rb" => <<~RUBY,
        class StoriesController < ApplicationController
          before_action :find_story, only: %i[edit]

          def index
            Story.hottest
          end

          def edit = DigestJob.perform_later

          private

          def find_story
            Story.first
          end
        end
      RUBY
      "app/models/story.rb" => "class Story\n  def self.hottest\n    1\n  end\n  def score = 1\n  def lost = 1\nend\n",
      "app/jobs/digest_job.rb" => "class DigestJob\n  def perform\n    1\n  end\nend\n",
      "app/views/stories/_story.html.erb" => "<%= story.score %>\n",
      "app/views/stories/index.html.erb" => "<%= render @stories.first, partial: 'story' %>\n",
      "app/views/users/show.html.erb" => "<%= render 'stories/story' %>\n",
      "app.rb" => "get '/ping' do\n  1\nend\n",
      "spec/requests/stories_spec.rb" => "",
      "spec/requests/admin/stories_spec.rb" => "",
      "test/models/story_test.rb" => "Story.new.lost"
    }.freeze
    ROUTES = {
      "stories#index" => ["GET /stories"], "stories#edit" => ["GET /stories/:id/edit"], "users#show" => ["GET /u/:id"]
    }.freeze

    def setup = FILES.each { |path, text| write(path, text) }

    def test_an_action_and_its_view_are_reached_by_their_route
      assert_equal [["GET /stories"], ["spec/requests/stories_spec.rb"]],
        ways("app/controllers/stories_controller.rb", 5)
      assert_equal [["GET /u/:id"], []], ways("app/views/users/show.html.erb", 1)
      assert_equal [["GET /ping"], []], ways("app.rb", 2)
    end

    def test_other_code_is_reached_through_its_callers
      assert_equal ["GET /stories/:id/edit"], ways("app/controllers/stories_controller.rb", 13).first
      assert_equal ["GET /stories/:id/edit"], ways("app/jobs/digest_job.rb", 3).first
      assert_equal ["GET /stories"], ways("app/models/story.rb", 3).first
      assert_equal ["GET /stories", "GET /u/:id"], ways("app/models/story.rb", 5).first.sort
    end

    def test_what_no_route_leads_to_may_have_a_test
      assert_equal [[], ["test/models/story_test.rb"]], ways("app/models/story.rb", 6)
    end

    private

    def ways(file, line)
      lines = ChangedLines.new(variant: "new", file:, missed: [line])
      found = Work::Changes::Ways.new(scratch, routes: ROUTES).add_to(lines)
      [found.routes, found.tests]
    end
  end
end
