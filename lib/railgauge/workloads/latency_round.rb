# frozen_string_literal: true

require "time"

module Railgauge
  module Workloads
    # One round in latency mode: fresh servers, the same warm-up, then the same timed actions, one at a time.
    class LatencyRound
      # With a fixed length, every round would meet the GC in the same phase, and its luck would pass for a difference.
      WARMUP_SPREAD = 1.0..1.5 #: Range[Float]

      # @rbs @slots: Array[Slot]
      # @rbs @scenario: Traffic::Scenario
      # @rbs @pilot: Pilot
      # @rbs @seed: Seed
      # @rbs @random: Random
      # @rbs @phases: Phases

      # The seed is the round's own, and decides the actions. All that is arbitrary also varies by attempt.
      #: (Array[Slot], Traffic::Scenario, Pilot, seed: Seed, attempt: Integer) -> void
      def initialize(slots, scenario, pilot, seed:, attempt:)
        @slots = slots
        @scenario = scenario
        @pilot = pilot
        @seed = seed
        @random = seed.random("attempt", attempt)
        @phases = Phases.new
      end

      #: (Integer) -> Round
      def call(number)
        started_at = Time.now.utc.iso8601
        deck = Traffic::Deck.new(@scenario, users: workload.users, seed: @seed)
        warmup = deck.deal((@pilot.warmup * @seed.random("warmup").rand(WARMUP_SPREAD)).round)
        timed = deck.deal(@pilot.actions)
        trials = groups.flat_map { |slots| measure(slots, warmup, timed) }
        Round.new(
          workload: workload.name, number:, trials: @slots.flat_map { |slot| trials.select { |trial| trial.variant == slot.name } },
          action_names: timed.map(&:action), warmup: warmup.size, phases: @phases.seconds, load_average: System::Host.load_average, started_at:
        )
      end

      private

      #: () -> Workload
      def workload = @slots.fetch(0).workload

      # The variants that are alive together.
      #: () -> Array[Array[Slot]]
      def groups
        order = @slots.shuffle(random: @random)
        (@pilot.schedule == "isolated") ? order.map { |slot| [slot] } : [order]
      end

      #: (Array[Slot], Array[Traffic::Step], Array[Traffic::Step]) -> Array[Trial]
      def measure(slots, warmup, timed)
        Server.supervise(slots, @scenario, seed: @seed, random: @random) do |servers|
          @phases.finish("boot")
          System::Pinning.together(servers.flat_map { |server| server.tree.pids }, @seed.random("core")) do
            lockstep = Lockstep.new(servers, random: @random, quiet_seconds: @pilot.quiet_seconds)
            warmups = lockstep.play(warmup)
            @phases.finish("warmup")
            time(servers, lockstep, timed, warmups)
          end
        end
      ensure
        @phases.finish("readings")
      end

      #: (Array[Server], Lockstep, Array[Traffic::Step], Array[Tally]) -> Array[Trial]
      def time(servers, lockstep, steps, warmups)
        servers.each(&:prove).each(&:rescan)
        meters = servers.map { |server| Meter.new(server) }
        @phases.finish("readings")
        tallies = lockstep.play(steps)
        gains = meters.map(&:gains)
        @phases.finish("timed")
        meters.each_with_index.map do |meter, index|
          meter.trial(tallies.fetch(index), gains.fetch(index), warmup_seconds: warmups.fetch(index).seconds)
        end
      end
    end
  end
end
