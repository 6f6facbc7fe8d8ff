# frozen_string_literal: true

module Railgauge
  module Analysis
    module Verdicts
      # The guards of one workload, and their readings for each variant.
      class Guards
        # Of calling no change better or worse, for all guards and looks of an experiment. Only `worse` counts, so half
        # of this joins the primary comparisons' half in failing a gate.
        FALSE_ALARMS = 0.05 #: Float
        # Those of the whole mix, with the least loss of each that counts.
        OF_THE_MIX = {
          "p99" => 0.0, "cpu_time" => 0.0, "queries" => 0.5, "outside_calls" => 0.5, "memory_growth" => 0.0
        }.freeze #: Hash[String, Float]
        # A query or a call in a loop hardly moves the mean if its action is rare. One or two more are everyday changes.
        LEAST_COUNT_OF_ACTION = 5.0 #: Float
        # The jobs of an action have one of these. Which one depends on the readings, so both take a share of the risk.
        OF_JOBS = ["job_time", Metric::TIME_WITH_JOBS].freeze #: Array[String]
        # In a shorter trial, p99 is no more than the luck of its slowest action.
        FEWEST_ACTIONS_FOR_P99 = 50 #: Integer

        # @rbs @run: Run
        # @rbs @workload: String
        # @rbs @rounds: Array[Round]
        # @rbs @all: Array[Guard]?
        # @rbs @readings: Hash[String, Array[GuardReading]] -- by variant
        # @rbs @jobs: Hash[String, JobChanges] -- by variant
        # @rbs @risk_per_look: Float?
        # @rbs @actions_with_jobs: Array[String?]?

        #: (Run, String) -> void
        def initialize(run, workload)
          @run = run
          @workload = workload
          @rounds = run.rounds_of(workload)
          @readings = {}
          @jobs = {}
        end

        #: () -> Array[Guard]
        def all
          @all ||= of_jobs + of_actions + of_the_mix
        end

        # Of the guards that have readings for the variant and its baseline.
        #: (String) -> Array[GuardReading]
        def readings_of(variant) = @readings[variant] ||= judge(variant)

        #: (String) -> JobChanges
        def jobs_of(variant)
          @jobs[variant] ||= JobChanges.new(@run.plan, @rounds, variant, actions: actions_with_jobs)
        end

        private

        # Nil among them stands for the whole mix.
        #: () -> Array[String?]
        def actions_with_jobs = @actions_with_jobs ||= JobChanges.actions_in(@rounds)

        #: () -> Experiment
        def experiment = @run.experiment

        #: (String) -> Array[GuardReading]
        def judge(variant)
          jobs = jobs_of(variant)
          own = all.select { |guard| !guard.of_jobs? || guard.metric.name == jobs.guarded_by(guard.action) }
          last_look = @run.last_look_of(@workload)
          own.filter_map do |guard|
            GuardJudge.new(@run.plan, @rounds, variant, guard, risk: risk_per_look, last_look:).reading
          end
        end

        #: () -> Float
        def risk_per_look = @risk_per_look ||= spread_over_looks(risk_per_guard)

        # Bonferroni's share, which holds however the guards depend on each other.
        #: () -> Float
        def risk_per_guard = FALSE_ALARMS / (experiment.workloads.size * experiment.candidates.size * all.size)

        # Looks in a row mostly agree, so an even split among them would waste up to two thirds of the risk.
        #: (Float) -> Float
        def spread_over_looks(risk)
          looks = @run.plan.looks
          @run.plan.every_round? ? Stats::Looks.alpha_per_look(looks, risk) : risk / looks.size
        end

        #: () -> Array[Guard]
        def of_the_mix
          names = (OF_THE_MIX.keys & Round.metrics_in(@rounds)) - experiment.primary_of(@workload)
          names.delete("p99") if too_short_for_p99?
          names.delete("outside_calls") unless Round.any_of?(@rounds, "outside_calls")
          names.map { |name| guard(name, least_difference: OF_THE_MIX.fetch(name)) }
        end

        #: () -> Array[Guard]
        def of_jobs
          by_action = actions_with_jobs.compact.product(OF_JOBS)
          names = actions_with_jobs.include?(nil) ? OF_JOBS - experiment.primary_of(@workload) : [] #: Array[String]
          by_action.map { |action, name| job_guard(name).with(action:) } + names.map { |name| job_guard(name) }
        end

        # A margin that was named for `job_time` also holds for the guard that takes its place.
        #: (String) -> Guard
        def job_guard(name)
          named = experiment.margins.values_at(name, "job_time").compact.first
          Guard.new(metric: Metric::TABLE.fetch(name), margin: named || wide_margin(experiment.margin))
        end

        # Where actions are not told apart, the time of the whole mix stands for them.
        #: () -> Array[Guard]
        def of_actions
          actions = Round.actions_in(@rounds)
          return time_guards_without_actions if actions.empty?

          querying = Round.metrics_in(@rounds).include?("queries") ? actions : [] #: Array[String]
          [
            *actions.map { |action| time_guard(action) },
            *querying.map { |action| count_guard("queries", action) },
            *Round.actions_with(@rounds, "outside_calls").map { |action| count_guard("outside_calls", action) }
          ]
        end

        #: () -> Array[Guard]
        def time_guards_without_actions
          unguarded = Round.metrics_in(@rounds) - experiment.primary_of(@workload)
          unguarded.include?("time") ? [time_guard(nil)] : []
        end

        # The margin of `time` is meant for the primary metric, so it can only widen this one.
        #: (String?) -> Guard
        def time_guard(action)
          margin = experiment.margins.fetch(Experiment::ACTION_TIME) { wide_margin(experiment.margin_of("time")) }
          Guard.new(metric: Metric::TABLE.fetch("time"), action:, margin:)
        end

        #: (String, String) -> Guard
        def count_guard(name, action) = guard(name, least_difference: LEAST_COUNT_OF_ACTION).with(action:)

        # A margin that the user named is taken at its word.
        #: (String, least_difference: Float) -> Guard
        def guard(name, least_difference:)
          metric = Metric::TABLE.fetch(name)
          named = experiment.margins[name]
          return Guard.new(metric:, margin: named) if named

          Guard.new(metric:, margin: wide_margin(experiment.margin), least_difference:)
        end

        #: (Float) -> Float
        def wide_margin(least) = [Guard::WIDE_MARGIN, least].max.to_f

        #: () -> bool
        def too_short_for_p99?
          pilot = @run.pilot_of(@workload)
          pilot ? pilot.actions.between?(1, FEWEST_ACTIONS_FOR_P99 - 1) : false
        end
      end
    end
  end
end
