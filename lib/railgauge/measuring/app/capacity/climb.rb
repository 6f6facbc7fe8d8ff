# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # One server's search for the highest rate that holds, a spell at a time.
        class Climb
          # One more rate is played for the chart, at this share of the answer, and for one such part of its actions.
          SKETCH_SHARE = 0.6 #: Float
          SKETCH_PARTS = 6 #: Integer

          # @rbs @server: Server
          # @rbs @ladder: Ladder
          # @rbs @deck: Traffic::Deck
          # @rbs @arrivals: Random
          # @rbs @rung: Rung? -- the one that needs a spell
          # @rbs @sketch: Rung?

          # Rivals get decks and arrivals from the same seed, and so meet much the same luck.
          #: (Server, Ladder, deck: Traffic::Deck, arrivals: Random, worth_trying: bool) -> void
          def initialize(server, ladder, deck:, arrivals:, worth_trying:)
            @server = server
            @ladder = ladder
            @deck = deck
            @arrivals = arrivals
            @rung = (ladder.next_rung if worth_trying)
            @sketch = nil
          end

          #: () -> bool
          def done? = @rung.nil?

          # The server has answered all that it was sent when this returns.
          #: () -> void
          def play_spell
            rung = @rung
            return unless rung

            spell = Traffic::OpenLoop::Spell.new(@ladder.terms_for(rung), @arrivals)
            spent = spending_of { @server.play_arrivals(spell, @deck) }
            rung.spent = ProbeClient::Totals.sum([rung.spent, spent])
            rung.add(spell)
            @rung = @ladder.next_rung || unfinished_sketch
          end

          # Nil if no rate has held.
          #: () -> RateStep?
          def answer = @ladder.answer&.to_step

          #: () -> Array[RateStep]
          def steps = [@sketch, *@ladder.rungs].compact.sort_by(&:rate).map(&:to_step)

          private

          #: () { () -> void } -> Hash[String, Float]
          def spending_of
            before = @server.total_spending
            yield
            ProbeClient::Totals.growth(from: before, to: @server.total_spending)
          end

          #: () -> Rung?
          def unfinished_sketch
            answer = @ladder.answer
            return unless answer

            sketch = @sketch ||= @ladder.rung_at(answer.rate * SKETCH_SHARE)
            sketch if !sketch.failed? && sketch.durations.size < answer.durations.size / SKETCH_PARTS
          end
        end
      end
    end
  end
end
