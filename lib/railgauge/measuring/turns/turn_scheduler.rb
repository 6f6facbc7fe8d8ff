# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Gives every server or script its turn at the same work, and lets each go idle before the next begins.
      class TurnScheduler
        NAP_SECONDS = 0.00005 #: Float
        # An idle Puma's own timers use less than this in a quiet window.
        STIR_SECONDS = 0.0001 #: Float
        # Long enough for a major GC out of band.
        PATIENCE_SECONDS = 2.0 #: Float
        # After this many waits in vain, the server is taken to be one that never goes idle.
        MOST_RESTLESS_TURNS = 2 #: Integer
        LEAST_FREE_BYTES = 100 * 1024 * 1024 #: Integer

        # How long a server must stay idle to be believed. Zero only waits for it to stop running.
        attr_accessor :quiet_seconds #: Float

        # @rbs @servers: Array[untyped]
        # @rbs @order: TurnOrder
        # @rbs @taken: Integer
        # @rbs @cpu_at_rest: Hash[untyped, Float]
        # @rbs @restless: Hash[untyped, Integer]

        #: () -> void
        def self.check_memory
          free = System::Host.available_memory_bytes
          return unless free && free < LEAST_FREE_BYTES

          raise MeasureError.new("the machine is about to run out of memory", hint: "use `schedule: isolated`, or fewer `actions`")
        end

        # Each has a `tree`.
        #: (Array[untyped], random: Random, quiet_seconds: Float) -> void
        def initialize(servers, random:, quiet_seconds:)
          @servers = servers
          @order = TurnOrder.new(servers.size, random)
          @quiet_seconds = quiet_seconds
          @cpu_at_rest = {}
          @restless = Hash.new(0)
          @taken = 0
        end

        # An empty tally for each server.
        #: () -> Array[Trials::Tally]
        def start
          @cpu_at_rest.clear
          @servers.map { Trials::Tally.new }
        end

        # Places in the order are balanced for each kind of work.
        #: (String, Array[Trials::Tally]) { (untyped, Trials::Tally) -> void } -> void
        def take(kind, tallies)
          TurnScheduler.check_memory if ((@taken += 1) % 16).zero?
          @order.next_for(kind).each do |index|
            server = @servers.fetch(index)
            tally = tallies.fetch(index)
            turn(server, tally) { yield server, tally }
          end
        end

        #: () -> Array[untyped]
        def never_idle = @servers.select { |server| @restless[server] >= MOST_RESTLESS_TURNS }

        private

        #: (App::Server, Trials::Tally) { () -> void } -> void
        def turn(server, tally)
          at_rest = @cpu_at_rest[server]
          tally.intruding_seconds += cpu(server) - at_rest if at_rest
          yield
          replied = cpu(server)
          tally.restless_turns += 1 unless settle(server)
          @cpu_at_rest[server] = cpu(server)
          tally.deferred_seconds += @cpu_at_rest.fetch(server) - replied
        end

        #: (App::Server) -> bool
        def settle(server)
          return false if @restless[server] >= MOST_RESTLESS_TURNS

          deadline = System::Clock.now + PATIENCE_SECONDS
          until idle?(server)
            next sleep(NAP_SECONDS) if System::Clock.now < deadline

            @restless[server] += 1
            return false
          end
          true
        end

        # A thread that waits for the core uses no CPU, and one that hands over to another may be missed, so both count.
        #: (App::Server) -> bool
        def idle?(server)
          before = cpu(server)
          return false if server.tree.running? || cpu(server) != before
          return true if quiet_seconds.zero?

          sleep(quiet_seconds)
          cpu(server) - before < STIR_SECONDS && !server.tree.running?
        end

        #: (App::Server) -> Float
        def cpu(server) = server.tree.cpu_seconds || 0.0
      end
    end
  end
end
