# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Plays one series of steps to fresh servers, one step at a time, and notes all that each server does for each.
      class WorkPlayer
        # @rbs @launcher: Launcher
        # @rbs @stage: SameWork::Stage
        # @rbs @series: Work::Series
        # @rbs @masks: Work::Masks
        # @rbs @together: bool
        # @rbs @steps: Array[Traffic::Step]? -- once the series has chosen them

        # With `together`, the servers get each step at once in the first run. Later runs look into what that has
        # found, so there they take turns.
        #: (Launcher, SameWork::Stage, Work::Series, masks: Work::Masks, ?together: bool) -> void
        def initialize(launcher, stage, series, masks:, together: false)
          @together = together
          @launcher = launcher
          @stage = stage
          @series = series
          @masks = masks
          @steps = nil
        end

        #: (Array[String], run: Integer) -> Hash[String, Work::Transcript]
        def play(variants, run:)
          @stage.play(variants, run:, effects: true) do |attempt|
            witnesses = attempt.slots.map { |slot| slot.witness = Work::Witness.new(masks: @masks) }
            @launcher.serve(attempt) do |servers|
              logs = servers.map { |server| @stage.log_of(server) }
              play_steps(servers, logs, witnesses.fetch(0))
              logs.each_with_index.map { |log, index| log.transcript(witnesses.fetch(index).deeds) }
            end
          end
        ensure
          @together = false
        end

        private

        #: (Array[Server], Array[SameWork::EffectLog], Work::Witness) -> void
        def play_steps(servers, logs, witness)
          steps = @steps
          return steps.each { |step| play_step(step, servers, logs) } if steps

          turns = servers.size.fdiv(at_once).ceil
          @steps = @series.choose(variants: turns, waiting: -> { @stage.waiting? }) do |step|
            play_step(step, servers, logs)
            witness.only_read?
          end
        end

        #: (Traffic::Step, Array[Server], Array[SameWork::EffectLog]) -> void
        def play_step(step, servers, logs)
          System::SideBySide.each(servers.each_index.to_a, at_once:) do |index|
            logs.fetch(index).around { servers.fetch(index).play(step) }
          end
        end

        # How many variants play a step at the same time.
        #: () -> Integer
        def at_once = @together ? System::Host.core_count : 1
      end
    end
  end
end
