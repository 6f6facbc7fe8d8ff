# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # One round of a command: the variants run it in turn, one at a time, and a trial is the mean of a variant's runs.
      class CommandRound
        # @rbs @slots: Array[Staging::Slot]
        # @rbs @pilot: Pilot
        # @rbs @random: Random

        # A trial for each slot, of one run. A variant that computes something else is an error, however fast.
        #: (Array[Staging::Slot], Random) -> Array[Trial]
        def self.each_once(slots, random)
          results = slots.map { |slot| CommandProcess.new(slot, random).call }
          first, expected = results.fetch(0)
          other, found = results.find { |_, checksum| checksum != expected }
          return results.map(&:first) unless other

          workload = slots.fetch(0).workload
          raise MeasureError.new(
            "#{workload.name} computes something else under variant #{other.variant}: its checksum is #{found.to_s[0, 80]}, and that of #{first.variant} is #{expected.to_s[0, 80]}",
            at: workload.location("checksum"), hint: "speeds can be compared only where the work is the same"
          )
        end

        #: (Array[Staging::Slot], Pilot, seed: Seed, attempt: Integer) -> void
        def initialize(slots, pilot, seed:, attempt:)
          @slots = slots
          @pilot = pilot
          @random = seed.random("attempt", attempt)
        end

        #: (Integer) -> Round
        def call(number)
          phases = Trials::Phases.new
          order = Turns::TurnOrder.new(@slots.size, @random)
          phases.round(@slots, number, warmup: @pilot.warmup) do
            runs = Array.new(@pilot.warmup + @pilot.actions) { CommandRound.each_once(order.next_for("run").map { |index| @slots.fetch(index) }, @random) }
            phases.finish("timed")
            runs.drop(@pilot.warmup).flatten.group_by(&:variant).values.map { |trials| mean(trials) }
          end
        end

        private

        #: (Array[Trial]) -> Trial
        def mean(trials)
          names = trials.map { |trial| trial.readings.keys }.reduce(:&)
          readings = names.to_h { |name| [name, Stats::Descriptive.mean(trials.map { |trial| trial.readings.fetch(name) })] }
          trials.fetch(-1).with(readings:, durations: trials.flat_map(&:durations))
        end
      end
    end
  end
end
