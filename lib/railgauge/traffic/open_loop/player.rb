# frozen_string_literal: true

module Railgauge
  module Traffic
    module OpenLoop
      # Plays a spell: each action goes to the user who has been free for longest, and waits for one if all are busy. So
      # a server never has more requests than there are users, and a wait for a user counts as one in its queue would.
      class Player
        # A user who waits for its action looks this often whether the spell is over.
        NAP_SECONDS = 0.02 #: Float

        # @rbs @spell: Spell
        # @rbs @deck: Deck
        # @rbs @event_loop: Http::EventLoop
        # @rbs @origin: Float

        #: (Spell, Deck, Http::EventLoop) -> void
        def initialize(spell, deck, event_loop)
          @spell = spell
          @deck = deck
          @event_loop = event_loop
          @origin = event_loop.now
        end

        # The block plays a step, and gives the seconds of its requests.
        #: (users: Integer) { (Step) -> Float } -> void
        def call(users:, &play)
          @event_loop.run_each([*1..users]) do |user|
            play_next(user, &play) until @spell.over?
          end
        end

        private

        #: () -> Float
        def now = @event_loop.now - @origin

        #: (Integer) { (Step) -> Float } -> void
        def play_next(user)
          due_at = @spell.next_due
          queued = due_at < now
          @event_loop.sleep_until(@origin + [due_at, now + NAP_SECONDS].min) until now >= due_at || @spell.over?
          started_at = now
          return unless @spell.begin_action(at: started_at, queued:)

          own_seconds = yield @deck.draw(user)
          @spell.end_action(begun_at: started_at, at: now, seconds: started_at - due_at + own_seconds)
        end
      end
    end
  end
end
