# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module ShortTurns
        # Whether a pilot's warm servers can take short turns, and the sizes of those.
        module Choice
          # The machine hardly drifts in this time, and the cold caches of a turn's start hardly count.
          TURN_SECONDS = 0.02 #: Float
          # The try is as long as so many controls.
          CONTROLS = 2 #: Integer
          # Longer spans gain little, because two fresh processes differ by about 1% however long they are watched.
          SPAN_SECONDS = 2.0 #: Float
          # The first of them meets a short queue.
          FEWEST_PER_USER = 5 #: Integer

          # The fewest actions that make a timed span.
          #: (Float, users: Integer) -> Integer
          def self.timed_actions(action_seconds, users:)
            [(SPAN_SECONDS / action_seconds).ceil, FEWEST_PER_USER * users].max
          end

          # The requests in a turn, or nil if the servers must have slices. `slice` is the actions in one of those.
          #: (Array[Server], deck: Traffic::Deck, random: Random, slice: Integer, action_seconds: Float) -> Integer?
          def self.turn_requests(servers, deck:, random:, slice:, action_seconds:)
            return unless Span.possible?(servers)

            requests = [(TURN_SECONDS / action_seconds * servers.fetch(0).requests_per_action).round, 1].max
            turns = Turns::TurnScheduler.new(servers, random:)
            span = Span.new(servers, turns, requests:)
            span.play(deck, CONTROLS * Audit.control_actions(deck, slice:))
            requests if Audit.new(servers, turns, deck:, slice:).passes?(span)
          end
        end
      end
    end
  end
end
