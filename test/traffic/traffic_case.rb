# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The base of the traffic tests: a mock server, and a client that plays a scenario file against it.
  class TrafficCase < Test
    SEED = Seed.new(number: 1)

    def setup
      @clients = []
      @servers = []
    end

    def teardown
      @clients.each(&:close)
      @servers.each(&:stop)
    end

    def reply(...) = MockServer.reply(...)

    def redirect(location, status: 302) = reply("", status:, headers: {"Location" => location})

    # Answers with the given replies in turn, the last for ever, or with the block.
    def serve(*replies, &answer)
      replies << reply if replies.empty?
      answer ||= proc { (replies.size > 1) ? replies.shift : replies.first }
      @servers << MockServer.new(&answer)
      @servers.last
    end

    # The latest server, or one that answers everything with 200.
    def server = @servers.last || serve

    def received = server.received

    def scenario_from(source, name: "scenario.rb")
      Traffic::Scenario.for(Workload.new(name: "app", root: scratch, scenario: write(name, source)))
    end

    # The code starts on line 3 of its file.
    def scenario_of(code) = scenario_from("Railgauge.scenario do\naction :try do |user|\n#{code}\nend\nend\n")

    def client_for(scenario, port: server.port, users: 2, timeout_seconds: 10, concurrent: false)
      @clients << Traffic::Client.new(scenario, port:, users:, seed: SEED, timeout_seconds:, concurrent:)
      @clients.last
    end

    def step(action = "try", user: 1, seed: 1) = Traffic::Step.new(action:, user:, seed:)

    def play(code, **options) = client_for(scenario_of(code), **options).play(step)

    # Plays one action, and gives what its block returned.
    def result_of(&block)
      result = nil
      scenario = Railgauge.scenario { action(:try) { |user| result = block.call(user) } }
      client_for(scenario).play(step)
      result
    end

    # A response that came from no server.
    def page(html) = Traffic::Response.new(nil, 200, "", html.b, 0.0)
  end
end
