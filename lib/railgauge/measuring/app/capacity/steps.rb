# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # Sums up the actions of one rate, to be stored.
        module Steps
          # `spent` has what the app spent on them, by metric.
          #: (Array[Float], Hash[String, Float], rate: Float, held: bool) -> RateStep
          def self.of(durations, spent, rate:, held:)
            in_app = spent[Analysis::TimeSplit::IN_APP]
            queue_time = [durations.sum(0.0) - in_app, 0.0].max.to_f / durations.size if in_app
            RateStep.new(
              rate:, held:, actions: durations.size,
              p50: Stats::Descriptive.median(durations), p99: Limit.p99(durations),
              queue_time:, gvl_time: spent["gvl_time"]&.fdiv(durations.size)
            )
          end
        end
      end
    end
  end
end
