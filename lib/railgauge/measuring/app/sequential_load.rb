# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # The load of latency mode: one action at a time, handed to every server in turn, on one core.
      class SequentialLoad
        BLOCK_SECONDS = 0.4 #: Float
        MOST_BLOCK_ACTIONS = 200 #: Integer
        # Longer spans gain little, because two fresh processes differ by about 1% however long they are watched.
        SPAN_SECONDS = 2.0 #: Float
        FEWEST_ACTIONS = 10 #: Integer
        # Dealing a million steps at once would take more memory than playing them.
        DEALT_AT_ONCE = 10_000 #: Integer

        # @rbs @workload: Workload

        #: (Workload) -> void
        def initialize(workload)
          @workload = workload
        end

        #: [T] (Array[Server], Random) { () -> T } -> T
        def on_cores(servers, random, &block)
          pids = servers.flat_map(&:all_pids)
          System::Pinning.together(pids, random, &block)
        end

        #: () -> Integer
        def core_count = 1

        #: (Array[Server]) -> void
        def ready(_servers) = nil

        # @rbs turns: Turns::TurnScheduler[Server]
        # @rbs deck: Traffic::Deck
        # @rbs count: Integer
        # @rbs slice: Integer?
        # @rbs timed: bool
        # @rbs &: ? (Array[Traffic::Step]) -> void
        # @rbs return: Array[Trials::Tally]
        def play(turns, deck, count, slice: nil, timed: false)
          tallies = turns.start_series
          count.step(1, -DEALT_AT_ONCE) do |left|
            steps = deck.deal([left, DEALT_AT_ONCE].min)
            yield steps if block_given?
            steps.each do |step|
              turns.take_turns(step.action, tallies) { |server, tally| tally.durations << server.play(step) }
            end
          end
          tallies
        end

        # With both sizes given, a pilot needs only enough actions to learn the quiet window.
        #: (Float?) -> Integer
        def block_actions(turn_seconds)
          return 1 unless turn_seconds

          most = (@workload.warmup && @workload.actions) ? Turns::QuietWindow::FEWEST_ACTIONS : MOST_BLOCK_ACTIONS
          (BLOCK_SECONDS / turn_seconds).ceil.clamp(1, most)
        end

        #: (Float) -> Integer
        def timed_actions(turn_seconds) = [(SPAN_SECONDS / turn_seconds).ceil, FEWEST_ACTIONS].max
      end
    end
  end
end
