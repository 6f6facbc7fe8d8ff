# frozen_string_literal: true

module Railgauge
  module Search
    module Capacity
      # One step of the search: some settings that were alive together, and their run.
      class Heat < Value
        attr_reader :settings #: Array[Setting]
        attr_reader :run #: Run

        #: () -> Workload
        def workload = run.experiment.workloads.fetch(0)

        # Hosts differ in speed, so only those of one count.
        #: () -> Array[Round]
        def rounds = run.home_rounds_of(workload.name)

        #: (Setting) -> Array[Trial]
        def trials_of(setting) = rounds.filter_map { |round| round.trial(setting.name) }

        #: (Setting) -> Array[Float]
        def rates_of(setting) = trials_of(setting).map { |trial| trial.readings.fetch("capacity") }

        #: (Setting) -> String?
        def bottleneck_of(setting) = Analysis::Capacity::Bottleneck.of(run, workload, setting.name)

        # What one setting costs in a round.
        #: () -> Float
        def trial_seconds = Stats::Descriptive.mean(rounds.map(&:seconds)) / settings.size

        # The same before the first round. The check of the work takes about as long as the pilot.
        #: () -> Float
        def start_seconds = 2 * run.pilots.sum(0.0, &:seconds) / settings.size

        # As it is stored, so that a search that resumes makes the same plans again.
        #: () -> Float
        def seconds = settings.size * (start_seconds + rounds.size * trial_seconds)
      end
    end
  end
end
