# frozen_string_literal: true

module Railgauge
  module Measuring
    module Command
      # One round of a command: the variants run it in turn, one at a time, and a trial is the mean of a variant's runs.
      class CommandRound
        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @pilot: Pilot
        # @rbs @order: Turns::TurnOrder

        #: (Launcher, Trials::Attempt, Pilot) -> void
        def initialize(launcher, attempt, pilot)
          @launcher = launcher
          @attempt = attempt
          @pilot = pilot
          @order = Turns::TurnOrder.new(attempt.slots.size, attempt.random)
        end

        #: (Integer) -> Round
        def call(number)
          phases = Trials::Phases.new
          @pilot.warmup.times { run_each }
          runs = Array.new(@pilot.actions) { run_each }.flatten
          phases.finish("timed")

          trials = runs.group_by(&:variant).values.map { |own_runs| mean_of(own_runs) }
          phases.round_of(@attempt, trials, number:, warmup: @pilot.warmup)
        end

        private

        #: () -> Array[Trial]
        def run_each
          slots = @order.next_for("run").map { |index| @attempt.slots.fetch(index) }
          @launcher.run_each(@attempt.with(slots:))
        end

        # Of the metrics that every run has. All else is the last run's.
        #: (Array[Trial]) -> Trial
        def mean_of(runs)
          metrics = runs.fetch(0).readings.keys.select { |metric| runs.all? { |run| run.readings.key?(metric) } }
          readings = metrics.to_h do |metric|
            [metric, Stats::Descriptive.mean(runs.map { |run| run.readings.fetch(metric) })]
          end
          beside_largest = runs.map { |run| run.diagnostics.fetch(Trial::RSS_BESIDE_LARGEST, 0.0) }.max.to_f
          last = runs.fetch(-1)
          diagnostics = last.diagnostics.merge(throttling_of(runs), {Trial::RSS_BESIDE_LARGEST => beside_largest})
          last.with(readings:, diagnostics:, durations: runs.flat_map(&:durations))
        end

        #: (Array[Trial]) -> Hash[String, Float]
        def throttling_of(runs)
          shares = runs.filter_map { |run| run.diagnostics[Trial::THROTTLED_SHARE] }
          shares.empty? ? {} : {Trial::THROTTLED_SHARE => Stats::Descriptive.mean(shares)}
        end
      end
    end
  end
end
