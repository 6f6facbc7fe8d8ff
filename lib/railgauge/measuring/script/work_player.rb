# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Has fresh scripts run their blocks, and notes the values of some iterations: the first few, and then ever later
      # ones, so that a fault that comes with age shows too.
      class WorkPlayer
        # How many iterations go unseen before each that is seen.
        GAPS = [0, 0, 0, 0, 0, 0, 0, 0, 9, 32, 51, 154, 257, 520, 1031, 4100].freeze #: Array[Integer]
        # For each variant.
        SECONDS = 0.3 #: Float

        # @rbs @launcher: Launcher
        # @rbs @stage: SameWork::Stage
        # @rbs @most_iterations: Integer
        # @rbs @gaps: Array[Integer]? -- those that the first run had time for

        #: (Launcher, SameWork::Stage, Pilot) -> void
        def initialize(launcher, stage, pilot)
          @launcher = launcher
          @stage = stage
          @most_iterations = pilot.warmup + pilot.actions
          @gaps = nil
        end

        #: (Array[String], run: Integer) -> Hash[String, Work::Transcript]
        def play(variants, run:)
          @stage.play(variants, run:, effects: true) do |attempt|
            @launcher.start(attempt) do |scripts|
              logs = scripts.map { |script| @stage.log_of(script) }
              gaps = @gaps&.each { |gap| sample(scripts, logs, gap) } || sample_in_time(scripts, logs)
              @gaps = gaps
              deeds = gaps.map { Work::Deed.new(action: attempt.workload.unit) }
              logs.map { |log| log.transcript(deeds) }
            end
          end
        end

        private

        # Gives the gaps that it had time for. A script is never asked for more iterations than a trial has.
        #: (Array[ScriptProcess], Array[SameWork::EffectLog]) -> Array[Integer]
        def sample_in_time(scripts, logs)
          deadline = System::Clock.now + SECONDS * scripts.size
          played = 0
          GAPS.take_while do |gap|
            next false if played.positive? && (System::Clock.now > deadline || played + gap >= @most_iterations)

            sample(scripts, logs, gap)
            played += gap + 1
            true
          end
        end

        #: (Array[ScriptProcess], Array[SameWork::EffectLog], Integer) -> void
        def sample(scripts, logs, gap)
          scripts.each_with_index do |script, index|
            logs.fetch(index).around(plays: gap + 1) do
              script.play(1, gap) if gap.positive?
              script.play(1, 1)
            end
          end
        end
      end
    end
  end
end
