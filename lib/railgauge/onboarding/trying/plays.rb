# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Trying
      # Plays one way of writing an action on a server, for as many of its records as time allows.
      class Plays
        # The probe's name for the controller's action that ran.
        HEADER = "x-railgauge-reached" #: String
        FEWEST = 4 #: Integer
        # A list that has not been through a try yet gets longer.
        SECONDS = 0.5 #: Float
        SECONDS_FOR_NEW_LIST = 4.0 #: Float
        LEAST_SHARE = 0.75 #: Float
        ELSEWHERE = "another action, or a cache, answered in its place" #: String

        # @rbs @server: Measuring::App::Server
        # @rbs @tours: Hash[String, Tour]
        # @rbs @toured: Array[String]
        # @rbs @suspects: Array[[Integer, Integer]] -- the stops at which an action has failed or missed
        # @rbs @responses: Array[Traffic::Response]
        # @rbs @count: Integer

        #: (Measuring::App::Server, Hash[String, Tour]) -> void
        def initialize(server, tours)
          @server = server
          @tours = tours
          @toured = []
          @suspects = []
          @responses = []
          @count = 0
          server.client.witness = self
        end

        #: (Traffic::Step, Array[Traffic::Response]) -> void
        def see(_step, responses)
          @responses = responses
        end

        # The way with what it reached, or with its problem if it mostly ends elsewhere. A failed check is raised.
        #: (Draft) -> Draft
        def call(way)
          reached = [] #: Array[String]
          hits = [] #: Array[bool]
          each_stop(way) do |stop|
            hits << play(way, stop)
            reached |= @responses.filter_map { |response| response.header(HEADER) }
            break if hits.count(false) > hits.count(true) + 2
          end
          return way.with(problem: ELSEWHERE) if hits.count(true) < LEAST_SHARE * hits.size

          @toured |= way.records.keys
          way.with(reached:)
        end

        private

        # The first comes twice, since an action that has changed a row must still find it.
        #: (Draft) { ([Integer, Integer]) -> void } -> void
        def each_stop(way)
          stops = stops_of(way)
          deadline = System::Clock.now + ((way.records.keys - @toured).any? ? SECONDS_FOR_NEW_LIST : SECONDS)
          [stops.fetch(0), *(stops.first(1) | (@suspects & stops) | stops)].each_with_index do |stop, index|
            break if index >= FEWEST && System::Clock.now > deadline

            yield stop
          end
        end

        #: (Draft) -> Array[[Integer, Integer]]
        def stops_of(way)
          stops = way.records.keys.flat_map { |name| @tours.fetch(name).stops(@server.slot.workload.users) }
          stops.empty? ? [[1, 0]] : stops.uniq
        end

        # Tells whether it ended in the action that it is meant for.
        #: (Draft, [Integer, Integer]) -> bool
        def play(way, stop)
          user, position = stop
          @tours.each_value { |tour| tour.position = position }
          suspected = @suspects.include?(stop)
          @suspects << stop unless suspected
          @server.play(Traffic::Step.new(action: way.name, user:, seed: @count += 1))
          hit?(way).tap { |hit| @suspects.pop if hit && !suspected }
        end

        #: (Draft) -> bool
        def hit?(way)
          return true unless way.target

          last = @responses.fetch(-1)
          last.header(HEADER) == way.target && (last.status < 300 || !last.safe?)
        end
      end
    end
  end
end
