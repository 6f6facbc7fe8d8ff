# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Plays untimed blocks of actions to servers that are alive together, until they have shown how to measure them.
      class Rehearsal
        # A JIT compiles a method only after some dozens of calls, and an app looks steady until then. This is for each busy worker.
        LEAST_ACTIONS = 200 #: Integer
        # Beyond this, a block holds part of a deck.
        LARGEST_DECK = 200 #: Integer
        # These two are for each variant.
        LEAST_SECONDS = 2.0 #: Float
        MOST_SECONDS = 20.0 #: Float

        # @rbs @servers: Array[Server]
        # @rbs @deck: Traffic::Deck
        # @rbs @load: SequentialLoad | ConcurrentLoad
        # @rbs @turns: Turns::TurnScheduler
        # @rbs @quiet: Turns::QuietWindow
        # @rbs @blocks: Array[Array[Trials::Tally]]
        # @rbs @readings: Array[Array[Hash[String, untyped]]]
        # @rbs @turn_seconds: Array[Float]
        # @rbs @seconds: Float
        # @rbs @boot_seconds: Float

        #: (Array[Server], Traffic::Deck, SequentialLoad | ConcurrentLoad, Random) -> void
        def initialize(servers, deck, load, random)
          @load = load
          @servers = servers
          @deck = deck
          @turns = Turns::TurnScheduler.new(servers, random:, quiet_seconds: 0.0)
          @quiet = Turns::QuietWindow.new
          @blocks = []
          @readings = []
          @turn_seconds = []
          @seconds = 0.0
          @boot_seconds = (System::Clock.now - servers.fetch(0).started_at) / servers.size
        end

        #: () -> Array[Pilots::PilotObservation]
        def call
          play_block until enough?
          @servers.each_index.map { |index| sighting(index) }
        end

        private

        #: () -> Workload
        def workload = @servers.fetch(0).slot.workload

        #: () -> bool
        def enough?
          return false if @blocks.size < 3
          return true if @seconds > MOST_SECONDS * patience && @blocks.size >= Analysis::Warmup::FEWEST_BLOCKS
          return false unless @quiet.decided? || @turns.never_idle.any?

          given = workload.warmup
          return !workload.actions.nil? || (played >= given && @seconds > LEAST_SECONDS / 2) if given

          played >= LEAST_ACTIONS * busy_workers && @seconds >= LEAST_SECONDS * patience && !settled_blocks.nil?
        end

        #: () -> Integer
        def patience = Trials::BackgroundJit.patience(@servers.map(&:slot))

        #: () -> Integer
        def busy_workers = workload.concurrent? ? @servers.map { |server| server.workers.pids.size }.max.to_i : 1

        #: () -> void
        def play_block
          size = block_size
          started = System::Clock.now
          @blocks << @load.play(@turns, @deck, size)
          seconds = (System::Clock.now - started) / @servers.size
          @seconds += seconds
          @turn_seconds << seconds / size
          @servers.each(&:prove).each(&:rescan) if @blocks.one?
          @seconds += Trials::BackgroundJit.await(@servers) / @servers.size
          @readings << @servers.map { |server| read(server) }
          # The first block still has the boot's threads at work.
          @quiet.observe(@blocks.fetch(-1)) if @blocks.size > 1
          @turns.quiet_seconds = @quiet.seconds
        end

        # Whole decks, so that every block has the same mix.
        #: () -> Integer
        def block_size
          # One quick action says little of the next two hundred.
          wanted = [@load.block_actions(@turn_seconds.min), [4 * played, 1].max * workload.users].min
          deck = [@deck.size, LARGEST_DECK].min
          [(wanted.to_f / deck).round, 1].max * deck
        end

        #: (Server) -> Hash[String, untyped]
        def read(server)
          {
            "code_bytes" => server.ask("jit").filter_map { |answer| answer["code_bytes"] }.max,
            "gc_count" => server.ask("counters").sum { |answer| answer["gc_count"].to_i }
          }
        end

        #: (?Integer) -> Integer
        def played(blocks = @blocks.size) = @blocks.first(blocks).sum { |tallies| tallies.fetch(0).durations.size }

        #: () -> Integer?
        def settled_blocks
          durations = @servers.each_index.map { |index| @blocks.map { |tallies| tallies.fetch(index).durations } }
          code_bytes = @servers.each_index.map { |index| @readings.filter_map { |readings| readings.fetch(index)["code_bytes"] } }
          Analysis::Warmup.new(durations, code_bytes:).blocks
        end

        #: (Integer) -> Pilots::PilotObservation
        def sighting(index)
          server = @servers.fetch(index)
          settled = settled_blocks
          Pilots::PilotObservation.new(
            variant: server.name, curve: @blocks.map { |tallies| Stats::Descriptive.mean(tallies.fetch(index).durations).round(7).to_f },
            warmup: workload.warmup || (settled ? played(settled) : played / 2), settled: !(workload.warmup || settled).nil?,
            turn_seconds: Stats::Descriptive.median(@turn_seconds.drop(@blocks.size / 2)), collections_per_action: collections_per_action(index),
            boot_seconds: @boot_seconds, quiet_seconds: @quiet.seconds, never_idle: !server.slot.launch.slow_jit? && (@quiet.intruders.include?(index) || @turns.never_idle.include?(server)),
            **ServerInventory.new(server).to_h
          )
        end

        #: (Integer) -> Float
        def collections_per_action(index)
          half = @blocks.size / 2
          before, after = [half - 1, -1].map { |block| @readings.fetch(block).fetch(index).fetch("gc_count") }
          (after - before).to_f / (played - played(half))
        end
      end
    end
  end
end
