# frozen_string_literal: true

module Railgauge
  module Analysis
    module Settling
      # What could stand against a verdict, and takes more rounds to show than a large change in the primary metric
      # does. Each doubt is a phrase that follows "too few to rule out". They only ever delay a verdict, so they add no
      # risk of a false alarm, and a hint is enough for one.
      class Doubts
        # The first sentence speaks of these, if they have changed.
        TELLING_METRICS = %w[pss rss peak_rss queries job_time].freeze #: Array[String]

        # @rbs @run: Run
        # @rbs @workload: String
        # @rbs @rounds: Array[Round]
        # @rbs @courses: Spans::Courses?

        #: (Run, String) -> void
        def initialize(run, workload)
          @run = run
          @workload = workload
          @rounds = run.rounds_of(workload)
        end

        # An estimate that is read after every round dips inside its margin by luck, sooner or later. So only at every
        # fifth is it enough to be inside.
        #: (Array[Verdicts::GuardReading]) -> String?
        def of_guards(readings)
          return if (@rounds.size % Stats::Looks::STRIDE).zero?

          close = readings.find { |reading| !reading.clear }
          "a loss in #{close.guard}" if close
        end

        #: (String) -> String?
        def of_moved_work(variant)
          actions = Verdicts::JobChanges.actions_in(@rounds)
          jobs = Verdicts::JobChanges.new(@run.plan, @rounds, variant, actions:)
          "that work has moved to or from jobs" if jobs.unproven_move?
        end

        #: (String, Array[Verdicts::GuardReading]) -> String?
        def of_few_rounds(variant, guards)
          return if @rounds.size >= Stats::Looks::STRIDE

          of_rare_events(variant) || of_counts(guards) || of_moved_work(variant) || of_telling_metrics(variant) ||
            of_age(variant) || of_growth
        end

        private

        #: () -> Experiment
        def experiment = @run.experiment

        #: (String) -> String?
        def of_rare_events(variant)
          return "that the failure of a round recurs" if @run.voids_of(@workload).any?

          pilot = @run.pilot_of(@workload)
          settings = [variant, experiment.baseline_of(variant)].map { |name| pilot&.setup_of(name)&.gc.to_h }
          "a rare collection under other GC settings" unless settings.uniq.size == 1
        end

        # Beside a loss in the primary metric, these tell its cause.
        #: (Array[Verdicts::GuardReading]) -> String?
        def of_counts(guards)
          rising = guards.find { |reading| reading.open? && reading.guard.metric.counted }
          "a loss in #{rising.guard}" if rising
        end

        #: (String) -> String?
        def of_telling_metrics(variant)
          metrics = experiment.metrics_of(@workload).slice(*TELLING_METRICS).values
          changing = metrics.find { |metric| about_to_show?(Pairing.new(@run.plan, @rounds, variant, metric)) }
          "a change in #{changing.name}" if changing
        end

        #: (Pairing) -> bool
        def about_to_show?(pairing)
          pairing.beyond_margin? && pairing.more_rounds.to_i.between?(1, Stats::Looks::STRIDE - @rounds.size)
        end

        #: (String) -> String?
        def of_age(variant)
          baseline = experiment.baseline_of(variant)
          return "that it keeps slowing" if [variant, baseline].any? { |name| courses.may_be_slowing?(name) }

          "that the change depends on the age of a process" if may_drift?(variant, baseline)
        end

        # Once a drift is sure, it has its caveat.
        #: (String, String) -> bool
        def may_drift?(variant, baseline)
          drift = courses.hinted_drift(variant, baseline:)
          return false if drift.nil? || courses.drift(variant, baseline:)

          primary = Comparisons.new(@run, @workload).primary.select { |comparison| comparison.variant == variant }
          stake = Spans::Stake.of(experiment, primary)
          stake ? drift.worth_a_clause?(stake) : false
        end

        #: () -> Spans::Courses
        def courses = @courses ||= Spans::Courses.of_rounds(@rounds)

        #: () -> String?
        def of_growth
          own = Memory::Growth.all(@run).select { |growth| growth.workload == @workload }
          "a leak" if own.any?(&:doubt)
        end
      end
    end
  end
end
