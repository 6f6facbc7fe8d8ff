# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Trying
      # Plays one way of writing an action on a server, for as many of its records as time allows.
      class Plays
        # The probe's name for the controller's action that ran.
        HEADER = "x-railgauge-reached" #: String
        FEWEST = 3 #: Integer
        # A list that has not been through a try yet gets longer.
        SECONDS = 0.5 #: Float
        SECONDS_FOR_NEW_LIST = 4.0 #: Float
        MOST_MISSES = 0.25 #: Float
        ELSEWHERE = "another action, or a cache, answered in its place" #: String
        SIGNED_OUT = "the app asked the user to sign in" #: String

        # @rbs @server: Measuring::App::Server
        # @rbs @tours: Hash[String, Tour]
        # @rbs @toured: Array[String]
        # @rbs @suspects: Array[[Integer, Integer]] -- the stops at which an action has missed
        # @rbs @responses: Array[Traffic::Response]
        # @rbs @seen: Array[[Integer, String?]] -- each status that a way has had, with the action that gave it
        # @rbs @count: Integer

        #: (Measuring::App::Server, Hash[String, Tour]) -> void
        def initialize(server, tours)
          @server = server
          @tours = tours
          @toured = []
          @suspects = []
          @responses = []
          @seen = []
          @count = 0
          server.client.witness = self
        end

        #: (Traffic::Step, Array[Traffic::Response]) -> void
        def see(_step, responses)
          @responses = responses
          answers = responses.map do |response|
            [response.status, response.header(HEADER)] #: [Integer, String?]
          end
          @seen |= answers
        end

        # The way with what it reached, or with its problem if it mostly ends elsewhere. A failed check is raised.
        #: (Draft) -> Draft
        def call(way)
          @seen = []
          misses = [] #: Array[Traffic::Response]
          plays = 0
          each_stop(way) do |stop|
            plays += 1
            misses << @responses.fetch(0) unless play(way, stop)
            break if 2 * misses.size > plays + 1
          end
          return way.with(problem: problem_of(misses.fetch(0))) if misses.size > MOST_MISSES * plays

          @toured |= way.records.keys
          way.allowing(@seen.map(&:first)).with(reached: @seen.filter_map(&:last).uniq)
        end

        private

        # The first comes again at the end, since an action that has changed a row must still find it.
        #: (Draft) { ([Integer, Integer]) -> void } -> void
        def each_stop(way)
          stops = stops_of(way)
          deadline = System::Clock.now + ((way.records.keys - @toured).any? ? SECONDS_FOR_NEW_LIST : SECONDS)
          (stops.first(2) | (@suspects & stops) | stops).each_with_index do |stop, index|
            break if index >= FEWEST && System::Clock.now > deadline

            yield stop
          end
          yield stops.fetch(0)
        end

        #: (Traffic::Response) -> String
        def problem_of(response)
          return ELSEWHERE if response.status < 300

          path = Traffic::Target.path_of(Traffic::Target.escape(response.location.to_s))
          path.match?(Traffic::Diagnosis::SIGN_IN_PATH) ? SIGNED_OUT : "expected 2xx, got #{response.status}"
        end

        #: (Draft) -> Array[[Integer, Integer]]
        def stops_of(way)
          users = @server.slot.workload.users
          stops = way.records.keys.flat_map { |name| @tours.fetch(name).stops(users) }
          first_and_last_user = [[1, 0], [users, 0]] #: Array[[Integer, Integer]]
          (stops.empty? ? first_and_last_user : stops).uniq
        end

        # Tells whether it ended in the action that it is meant for.
        #: (Draft, [Integer, Integer]) -> bool
        def play(way, stop)
          user, position = stop
          @tours.each_value { |tour| tour.position = position }
          @server.play(Traffic::Step.new(action: way.name, user:, seed: @count += 1))
          hit?(way).tap { |hit| @suspects |= [stop] unless hit }
        end

        #: (Draft) -> bool
        def hit?(way)
          return true unless way.target
          return true if @responses.any? { |response| !response.safe? && response.header(HEADER) == way.target }

          last = @responses.fetch(-1)
          last.header(HEADER) == way.target && last.status < 300
        end
      end
    end
  end
end
