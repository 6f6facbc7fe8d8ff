# frozen_string_literal: true

module Railgauge
  module Checks
    # Refuses a primary metric that would add up the RSS of several processes, and so count their shared pages many
    # times. Only a round shows for sure whether a program forks.
    class SummedPages < Check
      # @rbs override
      def after_round(slots, round)
        workload = slots.fetch(0).workload
        primary = @experiment.primary_of(workload.name).filter_map { |name| Metric::TABLE[name] }
        metric = primary.find(&:sums_rss)
        trial = round.trials.find(&:several_processes?)
        return round unless metric && trial && @experiment.candidates.any?

        hint = workload.readable.include?("pss") ? "make `pss` primary" : "use `mode: memory`, and make `pss` primary"
        raise InputError.new(
          "#{metric.name} can get no verdict on #{workload.name}: variant #{trial.variant} runs several processes, " \
            "and the sum of their RSS counts shared pages many times",
          at: workload.location, hint:
        )
      end
    end
  end
end
