# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # An app whose memory is watched: one server under concurrent load, so that every worker and malloc arena has work.
      class AppSubject
        attr_reader :server #: Server

        # @rbs @scenario: Traffic::Scenario
        # @rbs @deck: Traffic::Deck
        # @rbs @tally: Trials::Tally
        # @rbs @names: Array[String]

        #: [T] (Staging::Slot, Traffic::Scenario, seed: Seed, random: Random) { (AppSubject) -> T } -> T
        def self.open(slot, scenario, seed:, random:) = Server.supervise([slot], scenario, seed:, random:) { |servers| yield new(servers.fetch(0), scenario, seed) }

        #: (Server, Traffic::Scenario, Seed) -> void
        def initialize(server, scenario, seed)
          @server = server
          @scenario = scenario
          @deck = Traffic::Deck.new(scenario, users: server.slot.workload.users, seed:)
          @tally = Trials::Tally.new
          @names = []
        end

        #: (Integer) -> void
        def play(count)
          count.step(1, -ConcurrentLoad::MOST_SLICE_ACTIONS) do |left|
            steps = @deck.deal([left, ConcurrentLoad::MOST_SLICE_ACTIONS].min)
            @names.concat(steps.map(&:action))
            @tally.durations.concat(server.play_together(steps, rate: nil).durations)
          end
        end

        #: (String) -> Array[Hash[String, untyped]]
        def ask(question) = server.ask(question)

        #: () -> System::ProcessTree
        def tree = server.rescan

        #: () -> Hash[String, untyped]
        def setup = ServerInventory.new(server).to_h.fetch(:setup)

        # The trial of what the block plays.
        #: () { () -> void } -> Trial
        def trial
          @tally = Trials::Tally.new
          @names = []
          meter = Meter.new(server.tap(&:rescan))
          yield
          meter.tap(&:stop).trial(@tally, @names.dup, @scenario, warmup_seconds: 0.0).with(actions: {}, durations: @tally.durations.dup)
        end
      end
    end
  end
end
