# frozen_string_literal: true

module Railgauge
  # GitHub's API on loopback, for the comments of one pull request.
  class MockGithub
    REPOSITORY = "acme/shop"
    TOKEN = "token-of-the-job"
    BOT = "github-actions[bot]"

    attr_reader :comments
    # The pull request's latest commit.
    attr_accessor :head

    def self.open
      github = new
      yield github
    ensure
      github&.stop
    end

    def initialize
      @comments = []
      @head = "1" * 40
      @server = MockServer.new { |request| answer(request) }
    end

    def add(body, by:) = comments << {id: comments.size + 1, body:, user: {login: by}}

    def requests = @server.received

    def stop = @server.stop

    def env
      {
        "GITHUB_API_URL" => "http://127.0.0.1:#{@server.port}", "GITHUB_REPOSITORY" => REPOSITORY,
        "GITHUB_SERVER_URL" => "https://github.example", "GITHUB_RUN_ID" => "99", "no_proxy" => "127.0.0.1"
      }
    end

    # Of a job that comes after the given one.
    def context(compared = nil)
      {
        "github.event_name" => "pull_request", "github.actor" => "ann", "github.token" => TOKEN,
        "github.repository" => REPOSITORY, "github.event.pull_request.head.repo.full_name" => REPOSITORY,
        "github.event.pull_request.number" => "7", "github.event.pull_request.head.sha" => head,
        "needs.compare.result" => compared&.result,
        "needs.compare.outputs.comment" => compared&.outputs&.fetch("comment")
      }
    end

    private

    def answer(request)
      return MockServer.reply("{}", status: 401) unless request.headers["Authorization"] == "Bearer #{TOKEN}"

      case "#{request.verb} #{request.target.delete_prefix("/repos/#{REPOSITORY}/")}"
      when "GET pulls/7" then json(head: {sha: head})
      when %r{\AGET issues/7/comments\?per_page=100&page=(\d+)\z}
        json(comments.drop(100 * ($1.to_i - 1)).first(100))
      when "POST issues/7/comments" then json(add(body_of(request), by: BOT).last)
      when %r{\APATCH issues/comments/(\d+)\z} then json(comments.fetch($1.to_i - 1).update(body: body_of(request)))
      else MockServer.reply("{}", status: 404)
      end
    end

    def body_of(request) = JSON.parse(request.body.force_encoding("UTF-8")).fetch("body")

    def json(value) = MockServer.reply(JSON.generate(value))
  end
end
