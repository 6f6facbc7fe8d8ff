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
        def placing(servers, random, &block) = System::Pinning.together(servers.flat_map { |server| server.tree.pids }, random, &block)

        # A tally for each server. Yields the steps as they are dealt.
        #: (Turns::TurnScheduler, Traffic::Deck, Integer, ?block: Integer?, ?timed: bool) ?{ (Array[Traffic::Step]) -> void } -> Array[Trials::Tally]
        def play(turns, deck, count, block: nil, timed: false)
          tallies = turns.start
          count.step(1, -DEALT_AT_ONCE) do |left|
            steps = deck.deal([left, DEALT_AT_ONCE].min)
            yield steps if block_given?
            steps.each { |step| turns.take(step.action, tallies) { |server, tally| tally.durations << server.play(step) } }
          end
          tallies
        end

        # The actions in a block of the pilot, given what a turn takes, if that is known yet.
        #: (Float?) -> Integer
        def block_actions(turn_seconds)
          most = (@workload.warmup && @workload.actions) ? Turns::QuietWindow::FEWEST_ACTIONS : MOST_BLOCK_ACTIONS
          turn_seconds ? (BLOCK_SECONDS / turn_seconds).ceil.clamp(1, most) : 1
        end

        #: (Float) -> Integer
        def timed_actions(turn_seconds) = [(SPAN_SECONDS / turn_seconds).ceil, FEWEST_ACTIONS].max
      end
    end
  end
end
