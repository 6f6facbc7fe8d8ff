# frozen_string_literal: true

module Railgauge
  module Traffic
    # Plays a scenario against one server on loopback: a step at a time, or with all users at once.
    class Client
      # The seconds of every request, since it was last emptied.
      attr_reader :request_durations #: Array[Float]

      # @rbs @scenario: Scenario
      # @rbs @seed: Seed
      # @rbs @loop: EventLoop
      # @rbs @connections: Array[Connection]
      # @rbs @browsers: Array[Browser]

      #: (Scenario, port: Integer, users: Integer, seed: Seed, timeout_seconds: Float | Integer, ?concurrent: bool, ?keep_alive: bool) -> void
      def initialize(scenario, port:, users:, seed:, timeout_seconds:, concurrent: false, keep_alive: true)
        @scenario = scenario
        @seed = seed
        @loop = EventLoop.new
        @request_durations = []
        # Users who take turns share one connection, because Puma waits on a second that is idle.
        @connections = Array.new(concurrent ? users : 1) { Connection.new(port:, timeout_seconds: timeout_seconds.to_f, keep_alive:, loop: @loop) }
        headers = RequestHeaders.new(keep_alive ? scenario.headers : scenario.headers.merge("Connection" => "close"))
        @browsers = Array.new(users) { |index| Browser.new(index + 1, @connections.fetch(index % @connections.size), headers, @request_durations) }
      end

      # Connections that were opened one by one would all be on one worker, so concurrent users open theirs afresh.
      #: () -> void
      def sign_in
        action = @scenario.sign_in or return
        @browsers.each do |browser|
          Visit.new(@scenario, action, browser).play(@seed.derive("sign_in", browser.number).number)
          close unless @connections.one?
        end
      end

      # The seconds that the step's requests took, without the client's work between them.
      #: (Step, ?thinking: EventLoop?) -> Float
      def play(step, thinking: nil)
        Visit.new(@scenario, @scenario.actions.fetch(step.action), @browsers.fetch(step.user - 1), thinking).play(step.seed)
      end

      # Each user plays its own steps in order: flat out, or when each is due at a fixed rate.
      #: (Array[Step], rate: Float?) -> Slice
      def play_together(steps, rate:)
        slice = Slice.new(steps.size)
        shares = steps.each_index.group_by { |index| steps.fetch(index).user }.values
        origin = System::Clock.now
        @loop.each(shares) do |indexes|
          indexes.each { |index| play_in(slice, index, steps.fetch(index), origin, rate && origin + index / rate) }
        end
        slice.idle_seconds = @loop.idle_seconds
        slice
      end

      # Requests sent so far, those of signing in included.
      #: () -> Integer
      def requests = @connections.sum(&:requests)

      # The clock's time at the end of the first reply.
      #: () -> Float?
      def first_reply_at = @connections.filter_map(&:first_reply_at).min

      #: () -> void
      def close = @connections.each(&:close)

      private

      # A step that starts late is charged the wait, or a server that stalls would be spared the requests that it held up.
      #: (Slice, Integer, Step, Float, Float?) -> void
      def play_in(slice, index, step, origin, due)
        @loop.sleep_until(due) if due && due > System::Clock.now
        started = System::Clock.now
        seconds = play(step, thinking: due ? nil : @loop)
        slice.record(index, step.user, started - origin, System::Clock.now - origin, seconds + started - (due || started))
      end
    end
  end
end
