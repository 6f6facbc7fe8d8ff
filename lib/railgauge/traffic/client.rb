# frozen_string_literal: true

module Railgauge
  module Traffic
    # Plays a scenario against one server on loopback, one request at a time.
    class Client
      # @rbs @scenario: Scenario
      # @rbs @seed: Seed
      # @rbs @connection: Connection
      # @rbs @browsers: Array[Browser]

      #: (Scenario, port: Integer, users: Integer, seed: Seed, timeout_seconds: Float | Integer) -> void
      def initialize(scenario, port:, users:, seed:, timeout_seconds:)
        @scenario = scenario
        @seed = seed
        # Users share it, because Puma waits on a second keep-alive connection that is idle.
        @connection = Connection.new(port:, timeout_seconds: timeout_seconds.to_f)
        headers = RequestHeaders.new(scenario.headers)
        @browsers = Array.new(users) { |index| Browser.new(index + 1, @connection, headers) }
      end

      #: () -> void
      def sign_in
        action = @scenario.sign_in or return

        @browsers.each { |browser| Visit.new(@scenario, action, browser).play(@seed.derive("sign_in", browser.number).number) }
      end

      # The seconds that the step's requests took, without the client's work between them.
      #: (Step) -> Float
      def play(step)
        Visit.new(@scenario, @scenario.actions.fetch(step.action), @browsers.fetch(step.user - 1)).play(step.seed)
      end

      # Requests sent so far, those of signing in included.
      #: () -> Integer
      def requests = @connection.requests

      #: () -> void
      def close = @connection.close
    end
  end
end
