# frozen_string_literal: true

module Railgauge
  module Workloads
    # Plays untimed blocks of actions to servers that are alive together, until they have shown how to measure them.
    class Rehearsal
      BLOCK_SECONDS = 0.4 #: Float
      MOST_BLOCK_ACTIONS = 200 #: Integer
      # A JIT compiles a method only after some dozens of calls, and an app looks steady until then.
      LEAST_ACTIONS = 200 #: Integer
      # These two are for each variant.
      LEAST_SECONDS = 2.0 #: Float
      MOST_SECONDS = 20.0 #: Float

      # @rbs @servers: Array[Server]
      # @rbs @deck: Traffic::Deck
      # @rbs @lockstep: Lockstep
      # @rbs @quiet: QuietWindow
      # @rbs @blocks: Array[Array[Tally]]
      # @rbs @readings: Array[Array[Hash[String, untyped]]]
      # @rbs @turn_seconds: Array[Float]
      # @rbs @seconds: Float

      #: (Array[Server], Traffic::Deck, Random) -> void
      def initialize(servers, deck, random)
        @servers = servers
        @deck = deck
        @lockstep = Lockstep.new(servers, random:, quiet_seconds: 0.0)
        @quiet = QuietWindow.new
        @blocks = []
        @readings = []
        @turn_seconds = []
        @seconds = 0.0
      end

      #: () -> Array[Sighting]
      def call
        @servers.each(&:prove)
        play_block until enough?
        @servers.each_index.map { |index| sighting(index) }
      end

      private

      #: () -> Workload
      def workload = @servers.fetch(0).slot.workload

      #: () -> bool
      def enough?
        return false if @blocks.size < 3
        return true if @seconds > MOST_SECONDS && @blocks.size >= Analysis::Warmup::FEWEST_BLOCKS
        return false unless @quiet.decided? || @lockstep.never_idle.any?

        given = workload.warmup
        return !workload.actions.nil? || (played >= given && @seconds > LEAST_SECONDS / 2) if given

        played >= LEAST_ACTIONS && @seconds >= LEAST_SECONDS && !settled_blocks.nil?
      end

      #: () -> void
      def play_block
        steps = @deck.deal(block_size)
        started = System::Clock.now
        @blocks << @lockstep.play(steps)
        seconds = (System::Clock.now - started) / @servers.size
        @seconds += seconds
        @turn_seconds << seconds / steps.size
        @readings << @servers.map { |server| read(server) }
        # The first block still has the boot's threads at work.
        @quiet.observe(@blocks.fetch(-1)) if @blocks.size > 1
        @lockstep.quiet_seconds = @quiet.seconds
      end

      # Whole decks, so that every block has the same mix.
      #: () -> Integer
      def block_size
        fastest = @turn_seconds.min
        wanted = fastest ? (BLOCK_SECONDS / fastest).clamp(1, MOST_BLOCK_ACTIONS) : 1
        wanted = [wanted, QuietWindow::FEWEST_TURNS].min if workload.warmup && workload.actions
        [[(wanted.to_f / @deck.size).round, 1].max * @deck.size, MOST_BLOCK_ACTIONS].min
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

      #: (Integer) -> Sighting
      def sighting(index)
        server = @servers.fetch(index)
        settled = settled_blocks
        Sighting.new(
          variant: server.name, curve: @blocks.map { |tallies| Stats::Descriptive.mean(tallies.fetch(index).durations).round(7).to_f },
          warmup: workload.warmup || played(settled || @blocks.size / 2), settled: !(workload.warmup || settled).nil?,
          turn_seconds: Stats::Descriptive.median(@turn_seconds.drop(@blocks.size / 2)), collections_per_action: collections_per_action(index),
          quiet_seconds: @quiet.seconds, never_idle: @quiet.intruders.include?(index) || @lockstep.never_idle.include?(server),
          **Survey.new(server).to_h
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
