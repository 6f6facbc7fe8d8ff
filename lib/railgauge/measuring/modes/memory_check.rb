# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # The leak check that follows a trial's readings: more actions, with a full collection after each step. Only so
      # can what is kept be told from garbage, and a collection within the trial would change its curve.
      class MemoryCheck
        # The first span's share of the trial's actions. Each further span is twice as long as the last.
        FIRST_SHARE = 0.25 #: Float
        # No span is begun that would bring what a leak has taken beyond this.
        MOST_LEAKED_BYTES = 256 * 1024 * 1024 #: Integer
        STEPS = Analysis::Memory::Span::STEPS #: Integer

        # @rbs @subject: _Subject
        # @rbs @samples: Array[MemorySample]
        # @rbs @collected: Array[MemorySample]
        # @rbs @most_actions: Integer
        # @rbs @step_actions: Integer
        # @rbs @played: Integer

        # The samples are the trial's, of which the first followed a full collection.
        #: (_Subject, Pilot, Array[MemorySample]) -> void
        def initialize(subject, pilot, samples)
          @subject = subject
          @samples = samples
          @collected = samples.first(1)
          @most_actions = pilot.check_actions.to_i
          @step_actions = (pilot.actions * FIRST_SHARE / STEPS).ceil
          @played = 0
        end

        # Gives the samples after full collections: before the trial, at its end, and after each step.
        #: () -> Array[MemorySample]
        def call
          collect
          play_span
          play_span while worth_another_span?
          @collected
        end

        private

        #: () -> void
        def play_span
          STEPS.times do
            Trials::FreeMemory.check
            @subject.play(@step_actions)
            @played += @step_actions
            collect
          end
          @step_actions *= 2
        end

        # A cache fills in the end, and a leak does not.
        #: () -> bool
        def worth_another_span?
          played_by_then = @played + @step_actions * STEPS
          return false if played_by_then > @most_actions || !@collected.all?(&:live)

          retention = Analysis::Memory::Retention.new(@samples, @collected)
          return retention.bytes * played_by_then <= MOST_LEAKED_BYTES if retention.growing?

          hiding_actions = retention.hiding_actions
          hiding_actions.positive? && @played + hiding_actions <= @most_actions
        end

        # The kernel is asked before the walk through the heap, which makes garbage on old Rubies.
        #: () -> void
        def collect
          program = @subject.program
          program.probe.collect_garbage
          sample = Trials::MemorySampler.read(program, at: @samples.fetch(-1).at.to_i + @played)
          @collected << sample.with(contents: program.probe.content_bytes)
        end
      end
    end
  end
end
