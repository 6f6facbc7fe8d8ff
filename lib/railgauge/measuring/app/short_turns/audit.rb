# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module ShortTurns
        # Judges whether a span of short turns read its servers as an unbroken load would have.
        #
        # What a request waits for may go on in the turns of others: a thread that empties a queue, or a limit of calls
        # a second. The wait is then shorter than in a control, which is a slice without a break.
        class Audit
          # Of an action's time.
          MOST_SPARED_SHARE = 0.02 #: Float
          # One control may wait longer by chance.
          MOST_CONTROLS = 3 #: Integer

          # @rbs @servers: Array[Server]
          # @rbs @turns: Turns::TurnScheduler[Server]
          # @rbs @deck: Traffic::Deck
          # @rbs @control_actions: Integer

          # A control has the span's mix, if that takes only a few slices.
          #: (Traffic::Deck, slice: Integer) -> Integer
          def self.control_actions(deck, slice:)
            (deck.size > 4 * slice) ? slice : slice.fdiv(deck.size).ceil * deck.size
          end

          # `slice` is the actions in one.
          #: (Array[Server], Turns::TurnScheduler[Server], deck: Traffic::Deck, slice: Integer) -> void
          def initialize(servers, turns, deck:, slice:)
            @servers = servers
            @turns = turns
            @deck = deck
            @control_actions = Audit.control_actions(deck, slice:)
          end

          #: (Span) -> bool
          def passes?(span)
            return false if span.worked_at_rest?

            suspects = @servers.each_index.to_a
            MOST_CONTROLS.times.any? do
              waits = waits_in_control
              suspects.select! { |index| spared?(span, index, waits.fetch(@servers.fetch(index))) }
              suspects.empty?
            end
          end

          private

          #: (Span, Integer, Float) -> bool
          def spared?(span, index, unbroken_wait)
            tally = span.tallies.fetch(index)
            unbroken_wait - span.wait_of(index) > MOST_SPARED_SHARE * tally.wall_seconds / tally.durations.size
          end

          # All servers play it, so that they stay of one age.
          #: () -> Hash[Server, Float]
          def waits_in_control
            steps = @deck.deal(@control_actions)
            waits = {} #: Hash[Server, Float]
            @turns.take_turns("control", @turns.start_series) do |server, tally|
              waiting = Waiting.new(server)
              tally.add_slice(server.play_together(steps, rate: nil), rate: nil, threads: nil)
              waits[server] = waiting.per_action(tally)
            end
            waits
          end
        end
      end
    end
  end
end
