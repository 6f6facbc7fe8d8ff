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
        # @rbs @batch_actions: Integer
        # @rbs @batches_in_step: Integer
        # @rbs @played: Integer

        # Of a trial with that many actions: how many lie between two collections.
        #: (Integer) -> Integer
        def self.batch_actions(actions) = (actions * FIRST_SHARE / STEPS).ceil

        # The samples are the trial's, of which the first followed a full collection.
        #: (_Subject, Pilot, Array[MemorySample]) -> void
        def initialize(subject, pilot, samples)
          @subject = subject
          @samples = samples
          @collected = samples.first(1)
          @most_actions = pilot.check_actions.to_i
          @batch_actions = MemoryCheck.batch_actions(pilot.actions)
          @batches_in_step = 1
          @played = 0
        end

        # Gives the samples after full collections: before the trial, at its end, and after each step.
        #: () -> Array[MemorySample]
        def call
          @subject.program.probe.collect_garbage
          sample
          play_span
          play_span while worth_another_span?
          @collected
        end

        private

        #: () -> void
        def play_span
          STEPS.times do
            @batches_in_step.times { play_batch }
            sample
          end
          @batches_in_step *= 2
        end

        # Collections stay evenly spaced in longer spans, or the room that garbage takes would grow with them.
        #: () -> void
        def play_batch
          Trials::FreeMemory.check
          @subject.play(@batch_actions)
          @played += @batch_actions
          @subject.program.probe.collect_garbage
        end

        # A cache fills in the end, and a leak does not.
        #: () -> bool
        def worth_another_span?
          played_by_then = @played + @batch_actions * @batches_in_step * STEPS
          return false if played_by_then > @most_actions || !@collected.all?(&:live)

          retention = Analysis::Memory::Retention.new(@samples, @collected)
          return retention.bytes * played_by_then <= MOST_LEAKED_BYTES if retention.growing?

          hiding_actions = retention.hiding_actions
          hiding_actions.positive? && @played + hiding_actions <= @most_actions
        end

        # The kernel is asked before the walk through the heap, which makes garbage on old Rubies.
        #: () -> void
        def sample
          program = @subject.program
          sizes = Trials::MemorySampler.read(program, at: @samples.fetch(-1).at.to_i + @played)
          @collected << sizes.with(contents: program.probe.content_bytes)
        end
      end
    end
  end
end
