# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # Decides which of a round's seconds can be saved, from what a pilot saw.
      class Savings
        # Only a mean is read as well from a short span. A percentile or a size of memory is not.
        MEANS = %w[time cpu_time].freeze #: Array[String]
        # A span with three times the noise of fresh processes still lets 30 rounds read a change to about 1%.
        LEAST_OF_ENOUGH = 1.0 / 9 #: Float
        # Handing out shorter turns at once takes as long as they do.
        LEAST_SHARED_TURN_SECONDS = 0.001 #: Float

        # @rbs @attempt: Trials::Attempt
        # @rbs @observations: Array[PilotObservation]

        #: (Trials::Attempt, Array[PilotObservation]) -> void
        def initialize(attempt, observations)
          @attempt = attempt
          @observations = observations
        end

        # The actions of a timed span: as many as read the change well enough, between the fewest and the usual.
        #: (usual: Float, fewest: Float) -> Float
        def span(usual:, fewest:)
          needs = @observations.map(&:enough_actions)
          return usual unless means_judged? && needs.all? && schedule_choice.schedule == "interleaved"

          [[best_for_time(needs.compact.max.to_f), fewest].max.to_f, usual].min.to_f
        end

        # Whether the variants can do untimed work at once. They could get in each other's way through whatever they
        # share, and a JIT that compiles beside its program needs the other cores.
        #: (Pilot, turn_seconds: Float) -> bool
        def together?(pilot, turn_seconds:)
          return false if @attempt.slots.one? || pilot.schedule == "isolated" || pilot.parallel
          return false if turn_seconds < LEAST_SHARED_TURN_SECONDS || @attempt.primary.include?("warmup_time")
          return false if @attempt.workload.allow.any? || schedule_choice.caveats.any?

          @attempt.slots.none? { |slot| slot.launch.slow_jit? || slot.server.worker_count > 1 }
        end

        private

        # Where a round starts quickly, more rounds tell more than longer ones do in the same time. The best span is the
        # geometric mean of the start and of the span whose noise equals that of fresh processes.
        #: (Float) -> Float
        def best_for_time(enough)
          start = @observations.map(&:actions_in_start).max.to_f
          Math.sqrt(enough * start).clamp(enough * LEAST_OF_ENOUGH, enough)
        end

        #: () -> bool
        def means_judged? = @attempt.primary.any? && (@attempt.primary - MEANS).empty?

        #: () -> ScheduleChoice
        def schedule_choice = ScheduleChoice.new(@attempt.slots, @observations)
      end
    end
  end
end
