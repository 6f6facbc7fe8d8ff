# frozen_string_literal: true

module Railgauge
  module Traffic
    # One user's pass through one action: it adds up the time, and remembers a failure that the scenario may rescue.
    class Visit
      # @rbs!
      #   interface _Onlooker
      #     def see: (String verb, String path, Request::options) -> void
      #   end

      attr_reader :responses #: Array[Response]

      # @rbs @scenario: Scenario
      # @rbs @action: Action
      # @rbs @browser: Browser
      # @rbs @session: Browser -- the one that sends the requests
      # @rbs @thinking: Http::EventLoop?
      # @rbs @onlooker: _Onlooker?
      # @rbs @seconds: Float?
      # @rbs @failure: Error?
      # @rbs @over: bool?
      # @rbs @first_time: bool

      # Think time passes only if there is a loop to think in. The onlooker is shown each request before it is sent.
      #: (Scenario, Action, Browser, Http::EventLoop?, _Onlooker?) -> void
      def initialize(scenario, action, browser, thinking, onlooker)
        @scenario = scenario
        @action = action
        @browser = @session = browser
        @thinking = thinking
        @onlooker = onlooker
        @responses = []
        @first_time = browser.first_time?(action)
      end

      # Gives the seconds that the action's requests took.
      #: (Integer) -> Float
      def play(seed)
        run_block(User.new(self, seed))
        failure = @failure
        raise failure, cause: nil if failure

        @seconds || seconds_without_request
      end

      #: (String, Request::argument, Request::options) -> Response
      def request(verb, path, options)
        raise InputError.new("`user` is kept from an earlier action", hint: "use the block's own `user`") if @over

        request = @session.prepare(verb, path, options)
        request.mask_credentials_later if @first_time
        @onlooker&.see(verb, path.to_s, options)
        response = @session.perform(request, @action)
        @seconds = (@seconds || 0.0) + response.seconds
        @responses << response
        response
      rescue => error
        raise record_failure(error, request)
      end

      #: () -> Integer
      def user_number = @browser.number

      #: () -> Hash[Object, Object]
      def memory = @browser.memory

      #: (String) -> Records::List
      def list(name) = @scenario.list(name)

      #: (Request::argument) -> void
      def add_headers(fields) = @session.add_headers(fields)

      #: (String) -> void
      def use_session(name)
        @session = @browser.session(name)
      end

      #: (Float) -> void
      def think(seconds) = @thinking&.then { |loop| loop.sleep_until(loop.now + seconds) }

      # Paths in a scenario are relative to its file.
      #: (String) -> String
      def path_of(file) = File.expand_path(file, File.dirname(@scenario.file || "."))

      private

      #: (User) -> void
      def run_block(user)
        @action.block.call(user)
      rescue StandardError, ScriptError, SystemExit, SystemStackError => error
        record_failure(error, nil)
      ensure
        @over = true
      end

      # The first failure is the cause of any later one. One that comes after the visit belongs to a later visit.
      #: (Exception, Request?) -> Error
      def record_failure(error, request)
        return Mistake.new(error).to_error if @over

        mistake = Mistake.new(error, file: @scenario.file, fallback: @action.location)
        @failure ||= mistake.to_action_error(actor, request)
      end

      # Some users may be visitors who never sign in, but an action that does nothing would be timed as instant.
      #: () -> Float
      def seconds_without_request
        return 0.0 if signing_in?

        raise ScenarioError.new(
          "#{actor}: sent no request, so there is nothing to time",
          at: @action.location, hint: "every path through an action must call `user.get` or another request method"
        )
      end

      #: () -> bool
      def signing_in? = @action.equal?(@scenario.sign_in)

      #: () -> String
      def actor
        activity = signing_in? ? "sign_in" : "action #{@action.name}"
        "#{activity}, user #{@browser.number}"
      end
    end
  end
end
