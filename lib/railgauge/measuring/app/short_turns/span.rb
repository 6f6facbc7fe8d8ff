# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module ShortTurns
        # A span of load in which every server's queue stays full, and the servers take turns of a few requests.
        # It is right only if time at rest does them no good, which the Audit looks into.
        class Span
          # Of a server's own time, the CPU time that it may use between its turns. Its clock is charged for that of its
          # threads, but not for that of its other processes.
          MOST_CHARGED_SHARE = 0.02 #: Float
          MOST_UNCHARGED_SHARE = 0.01 #: Float

          attr_reader :tallies #: Array[Trials::Tally]

          # @rbs @servers: Array[Server]
          # @rbs @turns: Turns::TurnScheduler[Server]
          # @rbs @requests: Integer
          # @rbs @waits: Array[Float]
          # @rbs @waking_seconds: Array[Float]
          # @rbs @worked_at_rest: bool

          # A turn can end between two requests only where one is served at a time. At a rate a server is often idle,
          # which the audit could not tell from waiting.
          #: (Array[Server]) -> bool
          def self.possible?(servers)
            return false if servers.one? || !System::Platform.current.sees_processes?

            servers.map(&:slot).all? { |slot| slot.server.serial? && !slot.workload.rate && !slot.launch.slow_jit? }
          end

          # `requests` make a turn.
          #: (Array[Server], Turns::TurnScheduler[Server], requests: Integer) -> void
          def initialize(servers, turns, requests:)
            @servers = servers
            @turns = turns
            @requests = requests
            @tallies = turns.start_series
            @waits = []
            @waking_seconds = servers.map { 0.0 }
            @worked_at_rest = false
          end

          # Yields the steps as they are dealt.
          #: (Traffic::Deck, Integer) ?{ (Array[Traffic::Step]) -> void } -> void
          def play(deck, count)
            pids = @servers.flat_map { |server| server.rescan.pids }
            waiting = @servers.map { |server| Waiting.new(server) }
            ConcurrentLoad.each_slice(deck, count, nil) do |steps|
              yield steps if block_given?
              play_steps(steps)
            end
            @waits = waiting.map.with_index do |watch, index|
              watch.per_action(tallies.fetch(index), waking_seconds: @waking_seconds.fetch(index))
            end
            @worked_at_rest ||= (@servers.flat_map { |server| server.rescan.pids } - pids).any?
          end

          # Whether a thread or a child went on between a server's turns. Its CPU time would have been the requests'.
          #: () -> bool
          def worked_at_rest?
            return true if @worked_at_rest

            tallies.any? do |tally|
              tally.deferred_seconds + tally.intruding_seconds > tally.wall_seconds * MOST_UNCHARGED_SHARE
            end
          end

          # The seconds that the server with this index waited for each action.
          #: (Integer) -> Float
          def wait_of(index) = @waits.fetch(index)

          private

          #: (Array[Traffic::Step]) -> void
          def play_steps(steps)
            players = {} #: Hash[Server, Player]
            begin
              @servers.each { |server| (players[server] = Player.new(server, steps)).line_up }
              until players.each_value.all?(&:slice)
                @turns.take_turns("short turn", tallies) { |server, _tally| players.fetch(server).take_turn(@requests) }
              end
              players.each_value.with_index { |player, index| book(player, index) }
            ensure
              players.each_value(&:disconnect)
            end
          end

          #: (Player, Integer) -> void
          def book(player, index)
            slice = player.slice
            return unless slice

            tally = tallies.fetch(index)
            @waking_seconds[index] += player.waking_seconds
            tally.add_slice(slice, rate: nil, threads: (1 unless slice.thinking?))
            tally.turn_requests = @requests
            @worked_at_rest ||= player.child_ended_at_rest?
            @worked_at_rest ||= player.resting_cpu_seconds > slice.seconds * MOST_CHARGED_SHARE
          end
        end
      end
    end
  end
end
