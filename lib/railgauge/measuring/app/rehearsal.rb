# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Plays untimed blocks of actions to servers that are alive together, until they have shown how to measure them.
      class Rehearsal
        FEWEST_BLOCKS = 3 #: Integer
        # For each busy worker. A JIT compiles a method only after some dozens of calls, and an app looks steady until
        # then.
        LEAST_ACTIONS = 200 #: Integer
        # Beyond this, a block holds part of a deck.
        LARGEST_DECK = 200 #: Integer
        # These two are for each variant.
        LEAST_SECONDS = 2.0 #: Float
        MOST_SECONDS = 20.0 #: Float

        # @rbs @attempt: Trials::Attempt -- with all variants
        # @rbs @servers: Array[Server]
        # @rbs @programs: Array[_Program]
        # @rbs @restless: Array[_Program]
        # @rbs @workload: Workload
        # @rbs @pacing: _Pacing
        # @rbs @deck: Traffic::Deck
        # @rbs @turns: Turns::WatchedTurns[Server]
        # @rbs @quiet_window: Turns::QuietWindow
        # @rbs @log: Pilots::RehearsalLog
        # @rbs @turn_seconds: Array[Float] -- in each block
        # @rbs @seconds: Float -- so far, for each variant
        # @rbs @boot_seconds: Float

        #: (Array[Server], _Pacing, deck: Traffic::Deck, random: Random, attempt: Trials::Attempt) -> void
        def initialize(servers, pacing, deck:, random:, attempt:)
          @attempt = attempt
          @servers = servers
          @programs = servers.dup
          @workload = servers.fetch(0).slot.workload
          @pacing = pacing
          @deck = deck
          @turns = Turns::WatchedTurns.new(servers, random:, cores: pacing.core_count)
          @quiet_window = Turns::QuietWindow.new
          @log = Pilots::RehearsalLog.new(@programs)
          @turn_seconds = []
          @seconds = 0.0
          @boot_seconds = (System::Clock.now - servers.fetch(0).started_at) / servers.size
        end

        #: () -> Array[Pilots::PilotObservation]
        def call
          play_block until enough?
          @restless = Turns::RestWatch.restless(@programs)
          observations = @servers.each_with_index.map { |server, index| observation_of(server, index) }
          Pilots::GcSurvey.new(@programs, @attempt).add_to(observations, age: @log.played) do |count|
            @pacing.play(@turns, @deck, count)
          end
        end

        private

        #: () -> bool
        def enough?
          return true if @attempt.recalls? && @quiet_window.decided?
          return false if @log.block_count < FEWEST_BLOCKS
          return true if @seconds > @attempt.allowance.for_pilot(MOST_SECONDS * patience) && @log.enough_to_judge?
          return false unless @quiet_window.decided? || @turns.never_idle.any?

          given_warmup = @workload.warmup
          given_warmup ? sized_after?(given_warmup) : warm?
        end

        # Whether the length of a trial is given too, or the speed after the given warm-up has been seen.
        #: (Integer) -> bool
        def sized_after?(warmup)
          return true if @workload.actions

          @log.played >= warmup && @seconds > LEAST_SECONDS / 2
        end

        #: () -> bool
        def warm?
          return false if @log.played < LEAST_ACTIONS * busy_workers
          return false if @seconds < LEAST_SECONDS * patience
          return false unless @log.settled_after

          !(@attempt.primary.any? && @workload.mode_traits.sequential? && @log.worth_watching?(usual:))
        end

        # The actions of a usual span.
        #: () -> Float
        def usual = @pacing.timed_actions(turn_seconds).to_f

        # Once warm.
        #: () -> Float
        def turn_seconds = Stats::Descriptive.median(@turn_seconds.drop(@log.block_count / 2))

        #: () -> Integer
        def patience = Trials::BackgroundJit.patience(@programs)

        #: () -> Integer
        def busy_workers
          return 1 unless @workload.concurrent?

          @servers.map { |server| server.workers.pids.size }.max.to_i
        end

        # The first block still has the boot's threads at work, so it says nothing of the quiet window.
        #: () -> void
        def play_block
          first_block = @log.block_count.zero?
          actions = block_size
          tallies = time_block(actions)
          @servers.each(&:prove).each(&:rescan) if first_block
          @seconds += Trials::BackgroundJit.await(@programs) / @servers.size
          @log.record(tallies, actions:)
          @quiet_window.observe(tallies) unless first_block
          @turns.quiet_seconds = @quiet_window.seconds
        end

        #: (Integer) -> Array[Trials::Tally]
        def time_block(actions)
          started_at = System::Clock.now
          tallies = @pacing.play(@turns, @deck, actions)
          seconds = (System::Clock.now - started_at) / @servers.size
          @seconds += seconds
          @turn_seconds << seconds / actions
          tallies
        end

        # Whole decks, so that every block has the same mix.
        #: () -> Integer
        def block_size
          # One quick action says little of the next two hundred, so blocks grow by steps.
          most = [4 * @log.played, 1].max * @workload.users
          wanted = [@pacing.block_actions(@turn_seconds.min), most].min
          deck_size = [@deck.size, LARGEST_DECK].min
          decks = [wanted.fdiv(deck_size).round, 1].max
          decks * deck_size
        end

        #: (Server, Integer) -> Pilots::PilotObservation
        def observation_of(server, index)
          inventory = ServerInventory.new(server)
          first_half = @log.block_count / 2
          Pilots::PilotObservation.new(
            variant: server.slot.name,
            setup: inventory.setup,
            services: inventory.services,
            puma_problem: inventory.puma_problem,
            curve: @log.curve(index, digits: Meter::STORED_DIGITS),
            warmup: @log.warmup,
            settled: !@log.known_warmup.nil?,
            boot_seconds: @boot_seconds,
            turn_seconds:,
            collections_per_action: @log.collections_per_action(index, after_blocks: first_half),
            collection_seconds: @log.collection_seconds(index),
            enough_actions: @log.enough_actions(usual:),
            seconds_by_age: @log.seconds_by_age(index),
            quiet_seconds: @quiet_window.seconds,
            waits: @turns.demand_of(server).mostly_waits?,
            demand: @turns.demand_of(server),
            never_idle: never_idle?(server, index)
          )
        end

        # A JIT that compiles beside the program will come to rest.
        #: (Server, Integer) -> bool
        def never_idle?(server, index)
          return false if server.slot.launch.slow_jit?

          @restless.include?(server) || @quiet_window.intruders.include?(index) || @turns.never_idle.include?(index)
        end
      end
    end
  end
end
