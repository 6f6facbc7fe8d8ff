# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # One server's samples of some actions from outside the timed span, and the readings that they give with those in
      # it.
      class ActionSamples
        # @rbs @server: Server
        # @rbs @spending_before: Hash[String, Hash[String, Float]]
        # @rbs @spending_after: Hash[String, Hash[String, Float]]
        # @rbs @names: Array[String]
        # @rbs @durations: Array[Float]

        # Of plays that have just ended. `names` says which action each duration belongs to.
        #: (Server, Hash[String, Hash[String, Float]], Array[String], Array[Float]) -> void
        def initialize(server, spending_before, names, durations)
          @server = server
          @spending_before = spending_before
          @spending_after = server.spending
          @names = names
          @durations = durations
        end

        #: (Trial, timed_names: Array[String]) -> Trial
        def add_to(trial, timed_names:)
          pooled = @names.uniq.to_h do |action|
            # Under load, an action has no readings if none of its plays met the full queue.
            timed_durations = of_action(action, timed_names, trial.durations)
            timed_durations.clear unless trial.actions.key?(action)
            [action, pooled_readings(action, trial.readings_of(action), timed_durations)]
          end
          trial.with(actions: trial.actions.merge(pooled))
        end

        private

        #: (String, Hash[String, Float], Array[Float]) -> Hash[String, Float]
        def pooled_readings(action, timed_readings, timed_durations)
          durations = timed_durations + of_action(action, @names, @durations)
          means = spent_on(action).to_h do |metric, extra_total|
            timed_total = timed_readings.fetch(metric, 0.0) * timed_durations.size
            [metric, (timed_total + extra_total) / durations.size]
          end
          times = {"time" => Stats::Descriptive.mean(durations), "p90" => Stats::Descriptive.percentile(durations, 90)}
          timed_readings.merge(means, times)
        end

        #: (String, Array[String], Array[Float]) -> Array[Float]
        def of_action(action, names, durations) = durations.select.with_index { |_, index| names[index] == action }

        # By metric.
        #: (String) -> Hash[String, Float]
        def spent_on(action)
          label = @server.scenario.actions.fetch(action).label.to_s
          ProbeClient::Totals.growth(from: @spending_before[label] || {}, to: @spending_after[label] || {})
        end
      end
    end
  end
end
