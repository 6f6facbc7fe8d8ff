# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # The load of throughput mode: all users at once, in short slices that every server gets in turn.
      class ConcurrentLoad
        # The shorter the slice, the less the machine drifts between rivals, and the more of it is ramping up and
        # draining.
        SLICE_SECONDS = 0.15 #: Float
        FEWEST_PER_USER = 5 #: Integer
        # Where users queue for one process's threads, those are all at work from a slice's first moment, so it can be
        # shorter.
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
        # Every user of every variant holds a socket.
        WANTED_OPEN_FILES = 10_240 #: Integer

        # @rbs @workload: Workload
        # @rbs @settings: Array[ServerSettings] -- of every variant
        # @rbs @users_think: bool

        # As near to equal as can be, and none much shorter than the wanted size.
        #: (Integer, Integer?) -> Array[Integer]
        def self.slice_sizes(count, wanted_size)
          return [] if count.zero?

          fewest_slices = count.fdiv(MOST_SLICE_ACTIONS).ceil
          slices = wanted_size ? [count / wanted_size, fewest_slices].max : fewest_slices
          Array.new(slices) { |index| (count + index) / slices }
        end

        # Slices are cut from a longer deal, since one with the exact mix would never hold a run of slow actions.
        #: (Traffic::Deck, Integer, Integer?) { (Array[Traffic::Step]) -> void } -> void
        def self.each_slice(deck, count, wanted_size)
          slice_sizes(count, nil).each do |dealt|
            steps = deck.scatter(dealt)
            slice_sizes(dealt, wanted_size).each { |size| yield steps.shift(size) }
          end
        end

        #: (Array[Staging::Slot]) -> void
        def initialize(slots)
          @workload = slots.fetch(0).workload
          @settings = slots.map(&:server)
          @users_think = false
          allow_open_files
        end

        # Servers that cannot use every core get the same ones, so that they feel the same drift.
        #: [T] (Array[Server], Random) { () -> T } -> T
        def on_cores(servers, random)
          if @settings.none?(&:command)
            pids = servers.flat_map(&:all_pids)
            System::Pinning.hold(pids, most_busy_threads, random)
          end
          yield
        end

        #: () -> Integer
        def core_count = most_busy_threads

        #: (Array[Server]) -> void
        def ready(servers) = servers.each { |server| ConnectionDealer.new(server).call }

        # Only timed actions keep to the rate: warming up at it could take hours.
        # @rbs turns: Turns::TurnScheduler[Server]
        # @rbs deck: Traffic::Deck
        # @rbs count: Integer
        # @rbs slice: Integer? -- the actions in one; nil plays all at once
        # @rbs timed: bool
        # @rbs &: ? (Array[Traffic::Step]) -> void
        # @rbs return: Array[Trials::Tally]
        def play(turns, deck, count, slice: nil, timed: false)
          rate = @workload.rate if timed
          slice = (rate * RATE_SLICE_SECONDS).ceil if slice && rate
          tallies = turns.start_series
          ConcurrentLoad.each_slice(deck, count, slice) do |steps|
            yield steps if block_given?
            turns.take_turns("slice", tallies) { |server, tally| play_slice(server, steps, tally, rate:) }
          end
          tallies
        end

        #: (Float?) -> Integer
        def block_actions(turn_seconds)
          users = @workload.users
          return users unless turn_seconds

          per_user = [(SLICE_SECONDS / turn_seconds / users).ceil, fewest_per_user].max
          [per_user * users, MOST_SLICE_ACTIONS].min
        end

        #: (Float) -> Integer
        def timed_actions(turn_seconds)
          rate = @workload.rate
          return actions_at_rate(rate) if rate

          [(SPAN_SECONDS / turn_seconds).ceil, FEWEST_SLICES * block_actions(turn_seconds)].max
        end

        private

        #: () -> void
        def allow_open_files
          soft, hard = Process.getrlimit(:NOFILE)
          Process.setrlimit(:NOFILE, [hard, WANTED_OPEN_FILES].min, hard) if soft < WANTED_OPEN_FILES
        end

        #: (Server, Array[Traffic::Step], Trials::Tally, rate: Float?) -> void
        def play_slice(server, steps, tally, rate:)
          cpu_before = server.process_tree.cpu_seconds.to_f
          slice = server.play_together(steps, rate:)
          slice.server_cpu_seconds = server.process_tree.cpu_seconds.to_f - cpu_before
          @users_think ||= slice.thinking?
          threads = server.slot.server.thread_count if users_queue?
          tally.add_slice(slice, rate:, threads:)
        end

        #: (Float) -> Integer
        def actions_at_rate(rate)
          wanted = [(rate * SPAN_SECONDS).ceil, RATE_ACTIONS].max
          [wanted, (rate * MOST_RATE_SECONDS).ceil].min
        end

        #: () -> Integer
        def fewest_per_user
          return FEWEST_PER_USER unless users_queue?

          to_fill_threads = (FEWEST_PER_THREAD * most_threads).fdiv(@workload.users).ceil
          [FEWEST_PER_QUEUED_USER, to_fill_threads].max
        end

        #: () -> Integer
        def most_threads = @settings.map(&:thread_count).max.to_i

        # Over all workers of one server.
        #: () -> Integer
        def most_busy_threads = @settings.map(&:all_threads).max.to_i

        # Among several workers a user stays with one, so each has a queue of its own that runs dry in its own time.
        #: () -> bool
        def users_queue?
          return false if @users_think || @workload.users < 2 * most_threads

          @settings.all? { |server| server.command.nil? && server.worker_count <= 1 }
        end
      end
    end
  end
end
