# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # The load of throughput mode: all users at once, in short slices that every server gets in turn.
      class ConcurrentLoad
        # The shorter the slice, the less the machine drifts between rivals, and the more of it is ramping up and draining.
        SLICE_SECONDS = 0.15 #: Float
        FEWEST_PER_USER = 5 #: Integer
        # Where users queue for one process's threads, those are all at work from a slice's first moment, so it can be shorter.
        FEWEST_PER_QUEUED_USER = 2 #: Integer
        FEWEST_PER_THREAD = 8 #: Integer
        # At a fixed rate a queue needs time to build.
        RATE_SLICE_SECONDS = 1.0 #: Float
        SPAN_SECONDS = 3.0 #: Float
        FEWEST_SLICES = 4 #: Integer
        # A p99 needs some actions beyond it, if they can be had in reasonable time.
        RATE_ACTIONS = 300 #: Integer
        MOST_RATE_SECONDS = 15.0 #: Float
        MOST_SLICE_ACTIONS = 20_000 #: Integer

        # @rbs @workload: Workload
        # @rbs @servers: Array[ServerSettings]
        # @rbs @thinking: bool

        #: (Array[Staging::Slot]) -> void
        def initialize(slots)
          @workload = slots.fetch(0).workload
          @servers = slots.map(&:server)
          @thinking = false
          # Every user of every variant holds a socket.
          soft, hard = Process.getrlimit(:NOFILE)
          Process.setrlimit(:NOFILE, [hard, 10_240].min, hard) if soft < 10_240
        end

        # Servers that cannot use every core get the same ones, so that they feel the same drift.
        #: [T] (Array[Server], Random) { () -> T } -> T
        def placing(servers, random)
          wanted = @servers.map { |server| [server.worker_count, 1].max * server.thread_count }.max.to_i
          System::Pinning.hold(servers.flat_map { |server| server.tree.pids }, wanted, random) if @servers.none?(&:command)
          yield
        end

        # Only timed actions keep to the rate: warming up at it could take hours.
        #: (Turns::TurnScheduler, Traffic::Deck, Integer, ?block: Integer?, ?timed: bool) ?{ (Array[Traffic::Step]) -> void } -> Array[Trials::Tally]
        def play(turns, deck, count, block: nil, timed: false)
          rate = @workload.rate if timed
          tallies = turns.start
          sizes(count, (block && rate) ? (rate * RATE_SLICE_SECONDS).ceil : block).each do |size|
            steps = deck.deal(size)
            yield steps if block_given?
            turns.take("slice", tallies) do |server, tally|
              slice = server.play_together(steps, rate:)
              @thinking ||= slice.thinking?
              tally.add_slice(slice, rate:, threads: (server.slot.server.thread_count if queued?))
            end
          end
          tallies
        end

        #: (Float?) -> Integer
        def block_actions(turn_seconds)
          users = @workload.users
          return users unless turn_seconds

          fewest = queued? ? [FEWEST_PER_QUEUED_USER, (FEWEST_PER_THREAD.to_f * most_threads / users).ceil].max : FEWEST_PER_USER
          [[(SLICE_SECONDS / turn_seconds / users).ceil, fewest].max * users, MOST_SLICE_ACTIONS].min
        end

        #: (Float) -> Integer
        def timed_actions(turn_seconds)
          rate = @workload.rate
          return [(SPAN_SECONDS / turn_seconds).ceil, FEWEST_SLICES * block_actions(turn_seconds)].max unless rate

          [[rate * SPAN_SECONDS, RATE_ACTIONS].max.to_f, rate * MOST_RATE_SECONDS].min.to_f.ceil
        end

        private

        #: () -> Integer
        def most_threads = @servers.map(&:thread_count).max.to_i

        # Among several workers a user stays with one, so each has a queue of its own that runs dry in its own time.
        #: () -> bool
        def queued? = !@thinking && @workload.users >= 2 * most_threads && @servers.all? { |server| !server.command && server.worker_count <= 1 }

        # As near to equal as can be, and none much shorter than a block.
        #: (Integer, Integer?) -> Array[Integer]
        def sizes(count, block)
          return [] if count.zero?

          slices = [block ? count / block : 1, (count.to_f / MOST_SLICE_ACTIONS).ceil, 1].max
          Array.new(slices) { |index| (count + index) / slices }
        end
      end
    end
  end
end
