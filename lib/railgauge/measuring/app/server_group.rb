# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Servers that are alive together, and take turns at the actions of one deck.
      class ServerGroup
        attr_reader :action_names #: Array[String]

        # @rbs @pilot: Pilot
        # @rbs @rare_plays: RarePlays
        # @rbs @servers: Array[Server]
        # @rbs @pacing: _Pacing
        # @rbs @deck: Traffic::Deck
        # @rbs @turns: Turns::TurnScheduler[Server]
        # @rbs @warmup_turns: Turns::TurnScheduler[Server]
        # @rbs @slice: Integer?
        # @rbs @parallel: bool
        # @rbs @meters: Array[Meter]
        # @rbs @tallies: Array[Trials::Tally]

        #: (Array[Server], _Pacing, deck: Traffic::Deck, pilot: Pilot, random: Random, seed: Seed) -> void
        def initialize(servers, pacing, deck:, pilot:, random:, seed:)
          @pilot = pilot
          @rare_plays = RarePlays.new(servers, seed:, quiet_seconds: pilot.quiet_seconds)
          @servers = servers
          @pacing = pacing
          @deck = deck
          @turns = Turns::TurnScheduler.new(servers, random:, quiet_seconds: pilot.quiet_seconds)
          @warmup_turns = pilot.together ? Turns::Together.new(servers, random:) : @turns
          # With no rival, there is no reason to cut the load into slices.
          @slice = (pilot.schedule == "isolated") ? nil : pilot.block
          @parallel = pilot.parallel
          @meters = []
          @tallies = []
          @action_names = []
        end

        #: () -> Array[_Program]
        def programs = @servers.dup

        #: () -> Integer
        def deck_size = @deck.size

        #: [T] (Random) { () -> T } -> T
        def on_cores(random, &block) = @parallel ? yield : @pacing.on_cores(@servers, random, &block)

        #: (Integer) -> Array[Float]
        def play(count) = @pacing.play(@turns, @deck, count, slice: @slice).map(&:wall_seconds)

        #: (Integer) -> Array[Float]
        def warm_up(count)
          seconds = @pacing.play(@warmup_turns, @deck, count, slice: @slice).map(&:wall_seconds)
          @rare_plays.warm_up(@pilot.rare_warmups, turns: (@warmup_turns if @pilot.together))
          workers = @servers.filter_map { |server| server.jobs&.worker }
          Trials::BackgroundJit.await(programs + workers)
          # As a server's does, a worker's first major GC would fall due at an age that its boot has set.
          workers.each { |worker| worker.probe.collect_garbage } if @pilot.warmup.positive?
          seconds
        end

        # An app may change its settings as late as its first request, so one that has had none proves them afterwards.
        #: () -> void
        def start_meters
          @servers.select(&:has_served?).each(&:prove)
          @pacing.ready(@servers)
          @meters = @servers.map { |server| Meter.new(server) }
        end

        #: (Integer) -> void
        def play_timed(count)
          return if timed_in_short_turns?(count)

          @tallies = @pacing.play(@turns, @deck, count, slice: @slice, timed: true) do |steps|
            action_names.concat(steps.map(&:action))
          end
          @meters.each(&:stop)
        end

        #: (warmup_seconds: Array[Float]) -> Array[Trial]
        def trials(warmup_seconds:)
          trials = @meters.each_with_index.map do |meter, index|
            meter.trial(@tallies.fetch(index), action_names, warmup_seconds: warmup_seconds.fetch(index))
          end
          @rare_plays.add_samples(trials, @pilot.rare_samples, timed_names: action_names)
        end

        #: () -> void
        def finish = nil

        private

        # A span that fails its audit is forgotten.
        #: (Integer) -> bool
        def timed_in_short_turns?(count)
          requests = @pilot.turn_requests
          return false unless requests && ShortTurns::Span.possible?(@servers)

          span = ShortTurns::Span.new(@servers, @turns, requests:)
          span.play(@deck, count) { |steps| action_names.concat(steps.map(&:action)) }
          @meters.each(&:stop)
          @tallies = span.tallies
          return true if ShortTurns::Audit.new(@servers, @turns, deck: @deck, slice: @slice.to_i).passes?(span)

          action_names.clear
          start_meters
          false
        end
      end
    end
  end
end
