# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # An app whose memory is watched: one server under concurrent load, so that every worker and malloc arena has
      # work.
      class AppSubject
        # @rbs @server: Server
        # @rbs @deck: Traffic::Deck
        # @rbs @tally: Trials::Tally
        # @rbs @action_names: Array[String]

        #: (Server, Traffic::Deck) -> void
        def initialize(server, deck)
          @server = server
          @deck = deck
          @tally = Trials::Tally.new
          @action_names = []
        end

        #: () -> _Program
        def program = @server

        #: (Integer) -> void
        def play(count)
          count.step(1, -ConcurrentLoad::MOST_SLICE_ACTIONS) do |left|
            steps = @deck.deal([left, ConcurrentLoad::MOST_SLICE_ACTIONS].min)
            slice = @server.play_together(steps, rate: nil)
            @server.jobs&.run
            @action_names.concat(steps.map(&:action))
            @tally.durations.concat(slice.durations)
          end
        end

        #: () -> Setup
        def setup = ServerInventory.new(@server).setup

        #: () { () -> void } -> Trial
        def trial
          @tally = Trials::Tally.new
          @action_names = []
          meter = Meter.new(@server)
          yield
          meter.stop
          whole = meter.trial(@tally, @action_names, warmup_seconds: 0.0)
          # More actions may follow, which must not be added to this trial's durations.
          @tally = Trials::Tally.new
          whole.with(actions: {})
        end
      end
    end
  end
end
