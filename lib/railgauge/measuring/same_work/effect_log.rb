# frozen_string_literal: true

module Railgauge
  module Measuring
    module SameWork
      # Asks one program's probe after each step what the program did beside its replies.
      class EffectLog
        # @rbs @program: _Program
        # @rbs @trail: Trail?
        # @rbs @taker: Turns::TurnTaker
        # @rbs @job_turns: Turns::JobTurns
        # @rbs @allowed_ports: Array[String]
        # @rbs @at_boot: Work::Effects
        # @rbs @effects: Array[Work::Effects]

        #: (_Program, trail: Trail?) -> void
        def initialize(program, trail:)
          @program = program
          @trail = trail
          @taker = Turns::TurnTaker.new(program)
          @job_turns = Turns::JobTurns.new([program])
          @allowed_ports = program.slot.workload.allow.filter_map { |entry| entry[/:\d+\z/] }
          @at_boot = ask
          @effects = []
        end

        # The block plays a step. What that has left to other threads or to jobs counts, so those come first.
        #: (?plays: Integer) { () -> void } -> void
        def around(plays: 1, &step)
          @taker.take(Trials::Tally.new, quiet_seconds: 0.0, &step)
          @job_turns.take(0)
          @effects << ask
          @trail&.step(plays)
        end

        # Takes a deed for each step, and adds the step's effects to it.
        #: (Array[Work::Deed]) -> Work::Transcript
        def transcript(deeds)
          whole = deeds.each_with_index.map { |deed, index| deed.with(effects: @effects.fetch(index)) }
          Work::Transcript.new(deeds: whole, at_boot: @at_boot)
        end

        private

        # A connection that `allow` does not name leads to the trial's own database or cache.
        #: () -> Work::Effects
        def ask
          effects = @program.probe.effects
          worker = @program.jobs&.worker
          effects += worker.probe.effects if worker
          effects.with(connections: effects.connections.select { |address| address.end_with?(*@allowed_ports) })
        end
      end
    end
  end
end
