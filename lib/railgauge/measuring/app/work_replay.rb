# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Plays a round's steps again to fresh servers, untimed, and keeps their replies as the round did.
      class WorkReplay
        # @rbs @launcher: Launcher
        # @rbs @stage: SameWork::Stage
        # @rbs @steps: Array[Traffic::Step]

        #: (Launcher, SameWork::Stage, Array[Traffic::Step]) -> void
        def initialize(launcher, stage, steps)
          @launcher = launcher
          @stage = stage
          @steps = steps
        end

        #: (Array[String], run: Integer) -> Hash[String, Work::Transcript]
        def play(variants, run:)
          @stage.play(variants, run:, effects: false) do |attempt|
            witnesses = attempt.slots.map { |slot| slot.witness = Work::Witness.new }
            @launcher.serve(attempt) do |servers|
              servers.each { |server| replay(server) }
            end
            witnesses.map { |witness| Work::Transcript.new(deeds: witness.deeds) }
          end
        end

        private

        # As in a round, what a step has set off ends before the next.
        #: (Server) -> void
        def replay(server)
          taker = Turns::TurnTaker.new(server)
          job_turns = Turns::JobTurns.new([server])
          tally = Trials::Tally.new
          @steps.each do |step|
            taker.take(tally, quiet_seconds: 0.0) { server.play(step) }
            job_turns.take(0)
          end
        end
      end
    end
  end
end
