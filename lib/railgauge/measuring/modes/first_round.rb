# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # Lets a pilot's processes go on as round 1, where they are as good as fresh ones. No reading has a say in that.
      class FirstRound
        NUMBER = 1 #: Integer
        # Processes that have played this many times the warm-up are still as young as those of some rounds.
        MOST_AGE = 1.25 #: Float
        # Only a pilot's wardens judge every write, which costs its programs time. That must be little, and alike.
        MOST_WARDEN_SHARE = 0.02 #: Float
        MOST_WARDEN_GAP = 0.003 #: Float

        # Nil unless the latest pilot went on.
        attr_reader :round #: Round?

        # @rbs @attempt: Trials::Attempt
        # @rbs @phases: Trials::Phases
        # @rbs @watched: bool
        # @rbs @begun: bool

        # The attempt is that of round 1.
        #: (Trials::Attempt) -> void
        def initialize(attempt)
          @attempt = attempt
          @begun = false
          start(watched: true)
        end

        # Before each try at the pilot. `watched` is whether the fence judges all that its programs write.
        #: (watched: bool) -> void
        def start(watched:)
          @watched = watched
          @phases = Trials::Phases.new
          @round = nil
        end

        #: () -> bool
        def watched? = @watched

        #: () -> void
        def booted = @phases.finish("boot")

        # Whether some try has got as far as the round. No later one does, since it may run other jobs.
        #: () -> bool
        def begun? = @begun

        # The block makes a load of the pilot's programs, for the round's attempt. True if they went on, to their end.
        #: (Pilot, Array[Pilots::PilotObservation]) { (Trials::Attempt) -> _Load } -> bool
        def offer(pilot, observations)
          return false if begun? || !like_fresh?(pilot, observations)

          @begun = true
          @round = measure(yield(@attempt), pilot, observations)
          true
        end

        private

        #: (_Load, Pilot, Array[Pilots::PilotObservation]) -> Round?
        def measure(load, pilot, observations)
          System::Pinning.release(load.programs.flat_map { |program| program.rescan.pids })
          timed = TimedTrials.new(@attempt, pilot, phases: @phases, age: observations.fetch(0).age)
          wardens = timed.warden_meter = Trials::WardenMeter.new(load.programs)
          seconds = observations.to_h { |seen| [seen.variant, seen.seconds_until(pilot.warmup)] }
          trials = timed.measure(load, seconds_so_far: load.programs.map { |program| seconds.fetch(program.slot.name) })
          @phases.finish("readings")
          timed.round_of(trials, number: NUMBER) unless watched? && burdened?(wardens.shares)
        end

        #: (Array[Float]) -> bool
        def burdened?(shares)
          most = shares.max.to_f
          most > MOST_WARDEN_SHARE || most - shares.min.to_f > MOST_WARDEN_GAP
        end

        # A watched program's queries to a database server are checked one by one.
        #: (Pilot, Array[Pilots::PilotObservation]) -> bool
        def like_fresh?(pilot, observations)
          return false if pilot.schedule == "isolated" || pilot.parallel || observations.any?(&:gc_rhythm)
          return false if watched? && @attempt.slots.any? { |slot| slot.resources.ports.any? }

          observations.all? { |seen| seen.age <= pilot.warmup * MOST_AGE } || ageing_alike?(observations)
        end

        # Age makes no difference to variants whose ratio was seen to be steady, unless only some have a JIT, which
        # goes on gaining.
        #: (Array[Pilots::PilotObservation]) -> bool
        def ageing_alike?(observations)
          observations.all?(&:enough_actions) && observations.map { |seen| seen.setup.jit }.uniq.one?
        end
      end
    end
  end
end
