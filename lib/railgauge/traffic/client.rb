# frozen_string_literal: true

module Railgauge
  module Traffic
    # Plays a scenario against one server on loopback: a step at a time, or with all users at once.
    class Client
      # @rbs!
      #   interface _Witness
      #     def see: (Step, Array[Response]) -> void
      #   end

      # It is shown the responses of every step, once the step is over.
      attr_writer :witness #: _Witness?
      # It gives an onlooker for each step, and for each user's signing in.
      attr_writer :onlookers #: (^() -> Visit::_Onlooker?)?
      # Whether a user under load closes its connection once it has played all its steps.
      attr_writer :hang_up #: bool
      # Whether users who play flat out take the scenario's think time.
      attr_writer :thinks #: bool
      # The seconds of every request since `forget_requests`.
      attr_reader :request_durations #: Array[Float]
      attr_reader :repeats #: Http::Repeats

      # @rbs @scenario: Scenario
      # @rbs @actions: Hash[String, Action]
      # @rbs @seed: Seed
      # @rbs @event_loop: Http::EventLoop
      # @rbs @connections: Array[Http::Connection]
      # @rbs @browsers: Array[Browser]
      # @rbs @first_request_seconds: Float?

      # @rbs scenario: Scenario
      # @rbs port: Integer
      # @rbs users: Integer
      # @rbs seed: Seed
      # @rbs timeout_seconds: Float | Integer
      # @rbs concurrent: bool
      # @rbs keep_alive: bool
      # @rbs return: void
      def initialize(scenario, port:, users:, seed:, timeout_seconds:, concurrent: false, keep_alive: true)
        @scenario = scenario
        @actions = scenario.actions
        @seed = seed
        @event_loop = Http::EventLoop.new
        @request_durations = []
        @first_request_seconds = nil
        @repeats = Http::Repeats.new
        @witness = nil
        @onlookers = nil
        @hang_up = false
        @thinks = true
        # Users who take turns share one connection, because Puma waits on a second that is idle.
        @connections = Array.new(concurrent ? users : 1) do
          Http::Connection.new(port:, timeout_seconds: timeout_seconds.to_f, keep_alive:, event_loop: @event_loop)
        end
        @browsers = build_browsers(users, keep_alive:)
      end

      #: () -> void
      def sign_in
        action = @scenario.sign_in
        return unless action

        @browsers.each do |browser|
          seed = @seed.derive("sign_in", browser.number)
          Visit.new(@scenario, action, browser, nil, @onlookers&.call).play(seed.number)
          # Connections that were opened one by one would all be on one worker, so concurrent users open theirs afresh.
          close unless @connections.one?
        end
      end

      # The seconds that the step's requests took, without the client's work between them.
      # Think time passes only if there is a loop to think in.
      #: (Step, ?thinking: Http::EventLoop?) -> Float
      def play(step, thinking: nil)
        action = @actions.fetch(step.action)
        browser = @browsers.fetch(step.user - 1)
        visit = Visit.new(@scenario, action, browser, thinking, @onlookers&.call)
        seconds = visit.play(step.seed)
        @witness&.see(step, visit.responses)
        seconds
      end

      # Each user plays its own steps in order: flat out, or when each is due at a fixed rate.
      #: (Array[Step], rate: Float?, ?pauses: Http::EventLoop::_Pauses?) -> Slice
      def play_together(steps, rate:, pauses: nil)
        slice = Slice.new(steps.size)
        indexes_by_user = steps.each_index.group_by { |index| steps.fetch(index).user }
        origin = now
        @event_loop.run_each(indexes_by_user.keys, pauses:) do |user|
          indexes_by_user.fetch(user).each do |index|
            due_at = origin + index / rate if rate
            play_in_slice(steps.fetch(index), slice:, index:, origin:, due_at:)
          end
          connection_of(user).close if @hang_up
        end
        slice.idle_seconds = @event_loop.idle_seconds
        slice
      end

      # Plays the deck's steps as they arrive, until the spell is over.
      #: (OpenLoop::Spell, Deck) -> void
      def play_arrivals(spell, deck)
        OpenLoop::Player.new(spell, deck, @event_loop).call(users: @browsers.size) { |step| play(step) }
        close if @hang_up
      end

      # By its own clock, which leaves pauses out.
      #: () -> Float
      def now = @event_loop.now

      # Requests sent so far, those of signing in included.
      #: () -> Integer
      def requests = @connections.sum(&:requests)

      # Of the first that was answered, which may be one of signing in.
      #: () -> Float?
      def first_request_seconds = @first_request_seconds || request_durations.first

      #: () -> void
      def forget_requests
        @first_request_seconds = first_request_seconds
        request_durations.clear
      end

      # The clock's time at the end of the first reply.
      #: () -> Float?
      def first_reply_at = @connections.filter_map(&:first_reply_at).min

      # Opens the connection of the user with this number ahead of its next request.
      #: (Integer) -> void
      def connect(user) = connection_of(user).open

      #: () -> void
      def close = @connections.each(&:close)

      private

      #: (Integer) -> Http::Connection
      def connection_of(user) = @connections.fetch((user - 1) % @connections.size)

      #: (Integer, keep_alive: bool) -> Array[Browser]
      def build_browsers(users, keep_alive:)
        fields = keep_alive ? @scenario.headers : @scenario.headers.merge("Connection" => "close")
        headers = RequestHeaders.new(fields)
        Array.new(users) do |index|
          connection = @connections.fetch(index % @connections.size)
          Browser.new(index + 1, connection:, headers:, durations: @request_durations, repeats:)
        end
      end

      # A late step is charged its wait, or a server that stalls would be spared the requests that it held up.
      #: (Step, slice: Slice, index: Integer, origin: Float, due_at: Float?) -> void
      def play_in_slice(step, slice:, index:, origin:, due_at:)
        @event_loop.sleep_until(due_at) if due_at && due_at > now
        started_at = now
        seconds = play(step, thinking: (@event_loop if @thinks && !due_at))
        seconds += started_at - due_at if due_at
        slice.record(index, user: step.user, from: started_at - origin, to: now - origin, seconds:)
      end
    end
  end
end
