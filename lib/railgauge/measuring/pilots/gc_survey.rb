# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Adds to a rehearsal's observations what the programs' own code has done to their GC and, where the variants
      # differ in their GC, how often each collects.
      class GcSurvey
        # @rbs @programs: Array[_Program]
        # @rbs @attempt: Trials::Attempt

        # The programs are those that rehearsed together, and the attempt has all variants.
        #: (Array[_Program], Trials::Attempt) -> void
        def initialize(programs, attempt)
          @programs = programs
          @attempt = attempt
        end

        # The block plays that many more actions to all programs, which have played `age` so far.
        #: (Array[PilotObservation], age: Integer) { (Integer) -> void } -> Array[PilotObservation]
        def add_to(observations, age:, &play)
          restraints = @programs.map { |program| program.probe.gc_restraints }
          observations = observations.map.with_index { |seen, index| with_restraints(seen, restraints.fetch(index)) }
          return observations unless worth_watching? && settings_differ?(restraints)

          turn_seconds = observations.map(&:turn_seconds).max.to_f
          rhythms = GcWatch.new(@programs, turn_seconds:, allowance: @attempt.allowance).call(from_age: age, &play)
          observations.map.with_index { |seen, index| seen.with(gc_rhythm: rhythms.fetch(index)) }
        end

        private

        #: (PilotObservation, Array[String]) -> PilotObservation
        def with_restraints(observation, restraints)
          return observation if restraints.empty?

          gc = observation.setup.gc.to_h.merge(restraints.to_h { |name| [name, true] })
          observation.with(setup: observation.setup.with(gc:))
        end

        # A trial's length may be given, and a GC that was set to be off has no period to find.
        #: () -> bool
        def worth_watching?
          return false if @attempt.slots.one? || @attempt.workload.actions

          @attempt.slots.none? { |slot| slot.variant.gc["disabled"] }
        end

        # A program that rehearses alone cannot be held against the others, so any restraint of its own counts.
        #: (Array[Array[String]]) -> bool
        def settings_differ?(restraints)
          return true if @attempt.slots.map { |slot| slot.launch.gc }.uniq.size > 1

          restraints.one? ? restraints.flatten.any? : restraints.uniq.size > 1
        end
      end
    end
  end
end
