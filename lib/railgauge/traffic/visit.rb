# frozen_string_literal: true

module Railgauge
  module Traffic
    # One user's pass through one action: it adds up the time, and remembers a failure that the scenario may rescue.
    class Visit
      # @rbs @scenario: Scenario
      # @rbs @action: Action
      # @rbs @browser: Browser
      # @rbs @seconds: Float?
      # @rbs @failure: Error?
      # @rbs @over: bool
      # @rbs @thinking: EventLoop?

      # Think time passes only in the given loop.
      #: (Scenario, Action, Browser, ?EventLoop?) -> void
      def initialize(scenario, action, browser, thinking = nil)
        @thinking = thinking
        @scenario = scenario
        @action = action
        @browser = browser
        @seconds = nil
        @failure = nil
        @over = false
      end

      #: (Integer) -> Float
      def play(seed)
        run(User.new(self, @browser.number, seed))
        failure = @failure
        raise failure, cause: nil if failure

        @seconds || idle
      end

      #: (String, untyped, Hash[Symbol, untyped]) -> Response
      def request(verb, path, options)
        raise InputError.new("`user` is kept from an earlier action", hint: "use the block's own `user`") if @over

        request = @browser.prepare(verb, path, options)
        response = @browser.perform(request, @action)
        @seconds = (@seconds || 0.0) + response.seconds
        response
      rescue => error
        raise record(error, request)
      end

      #: () -> Hash[untyped, untyped]
      def memory = @browser.memory

      #: (Float) -> void
      def think(seconds) = @thinking&.sleep_until(System::Clock.now + seconds)

      # Paths in a scenario are relative to its file.
      #: (String) -> String
      def path_of(file) = File.expand_path(file, File.dirname(@scenario.file || "."))

      private

      #: (User) -> void
      def run(user)
        @action.block.call(user)
      rescue StandardError, ScriptError, SystemExit, SystemStackError => error
        record(error, nil)
      ensure
        @over = true
      end

      # The first failure is the cause of any later one.
      #: (Exception, Request?) -> Error
      def record(error, request)
        return Mistake.new(error, file: nil).to_error(fallback: nil) if @over

        mistake = Mistake.new(error, file: @scenario.file)
        @failure ||= mistake.to_error(fallback: @action.location, actor: "#{label}, user #{@browser.number}", request:)
      end

      # Some users may be visitors who never sign in, but an action that does nothing would be timed as instant.
      #: () -> Float
      def idle
        return 0.0 if signing_in?

        raise ScenarioError.new("#{label}, user #{@browser.number}: sent no request, so there is nothing to time",
          at: @action.location, hint: "every path through an action must call `user.get` or another request method")
      end

      #: () -> bool
      def signing_in? = @action.equal?(@scenario.sign_in)

      #: () -> String
      def label = signing_in? ? "sign_in" : "action #{@action.name}"
    end
  end
end
