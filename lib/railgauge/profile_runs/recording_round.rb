# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # One profiled trial of each slot, in lockstep: fresh processes, the pilot's warm-up, then the same actions under each one's recorder.
    class RecordingRound
      # @rbs @slots: Array[Staging::Slot]
      # @rbs @workload: Workload
      # @rbs @pilot: Pilot
      # @rbs @seed: Seed
      # @rbs @random: Random

      #: (Array[Staging::Slot], Pilot, seed: Seed) -> void
      def initialize(slots, pilot, seed:)
        @slots = slots
        @workload = slots.fetch(0).workload
        @pilot = pilot
        @seed = seed
        @random = seed.random("attempt")
      end

      # For each slot, what each of its processes recorded. No count means the boot, of one at a time.
      #: (Integer?) -> Array[Array[Hash[String, untyped]]]
      def call(count)
        groups = @slots.shuffle(random: @random).each_slice((count && @pilot.schedule == "interleaved") ? @slots.size : 1)
        groups.flat_map { |slots| slots.zip(@workload.kind_traits.serves_http ? of_servers(slots, count) : of_scripts(slots, count)) }.to_h.values_at(*@slots).map(&:to_a)
      end

      private

      #: (Array[Staging::Slot], Integer?) -> Array[Array[Hash[String, untyped]]]
      def of_servers(slots, count)
        scenario = Traffic::Scenario.for(@workload)
        Measuring::App::Server.supervise(slots, scenario, seed: @seed, random: @random) do |servers|
          load = Measuring::App::SequentialLoad.new(@workload)
          deck = Traffic::Deck.new(scenario, users: @workload.users, seed: @seed)
          turns = Measuring::Turns::TurnScheduler.new(servers, random: @random, quiet_seconds: 0.0)
          load.placing(servers, @random) { record(servers, count) { |actions| load.play(turns, deck, actions) } } if count
          servers.map { |server| server.ask("recorded") }
        end
      end

      #: (Array[Staging::Slot], Integer?) -> Array[Array[Hash[String, untyped]]]
      def of_scripts(slots, count)
        Measuring::Script::ScriptProcess.supervise(slots, seed: @seed, random: @random) do |scripts|
          # Notes are counted by iteration, which takes a sample for each.
          alone = slots.any? { |slot| slot.profiling["profile"] == "evidence" }
          pace = Measuring::Script::Pace.new(repeat: alone ? 1 : @pilot.repeat, block: alone ? 1 : @pilot.block || 1)
          turns = Measuring::Turns::TurnScheduler.new(scripts, random: @random, quiet_seconds: 0.0)
          Measuring::Script::ScriptRound.placing(scripts, @random, parallel: @pilot.parallel) { record(scripts, count, alone:) { |iterations| pace.play(turns, iterations) } } if count
          scripts.map { |script| [script.ask("recorded")] }
        end
      end

      # The block plays that many actions.
      #: (Array[untyped], Integer, ?alone: bool) { (Integer) -> void } -> void
      def record(programs, count, alone: false)
        yield(alone ? [@pilot.warmup, count].min.to_i : @pilot.warmup)
        programs.each(&:prove).each { |program| program.ask("record") }
        yield count
      end
    end
  end
end
