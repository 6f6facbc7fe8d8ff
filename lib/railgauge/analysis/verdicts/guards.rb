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
          "p99" => 0.0, "cpu_time" => 0.0, "queries" => 0.5, "memory_growth" => 0.0
        }.freeze #: Hash[String, Float]
        # A query in a loop hardly moves the mean if its action is rare. One or two more are everyday changes.
        LEAST_QUERIES_OF_ACTION = 5.0 #: Float
        # In a shorter trial, p99 is no more than the luck of its slowest action.
        FEWEST_ACTIONS_FOR_P99 = 50 #: Integer

        # @rbs @run: Run
        # @rbs @workload: String
        # @rbs @rounds: Array[Round]
        # @rbs @all: Array[Guard]?

        # With `rounds`, as things stood after those.
        #: (Run, String, ?rounds: Array[Round]) -> void
        def initialize(run, workload, rounds: run.rounds_of(workload))
          @run = run
          @workload = workload
          @rounds = rounds
        end

        #: () -> Array[Guard]
        def all
          @all ||= of_actions + of_the_mix
        end

        # Of the guards that have readings for the variant and its baseline.
        #: (String) -> Array[GuardReading]
        def readings_of(variant)
          all.filter_map { |guard| GuardJudge.new(@run.plan, @rounds, variant, guard, risk: risk_per_look).reading }
        end

        private

        #: () -> Experiment
        def experiment = @run.experiment

        # Bonferroni's share, which holds however the guards and looks depend on each other.
        #: () -> Float
        def risk_per_look
          verdict_count = experiment.workloads.size * experiment.candidates.size
          FALSE_ALARMS / (verdict_count * all.size * @run.plan.looks.size)
        end

        #: () -> Array[Guard]
        def of_the_mix
          names = (OF_THE_MIX.keys & Round.metrics_in(@rounds)) - experiment.primary_of(@workload)
          names.delete("p99") if too_short_for_p99?
          names.map { |name| guard(name, least_difference: OF_THE_MIX.fetch(name)) }
        end

        # Where actions are not told apart, the time of the whole mix stands for them.
        #: () -> Array[Guard]
        def of_actions
          actions = @rounds.flat_map(&:trials).flat_map { |trial| trial.actions.keys }.uniq.sort
          return time_guards_without_actions if actions.size < 2

          guards = actions.map { |action| time_guard(action) }
          return guards unless Round.metrics_in(@rounds).include?("queries")

          guards + actions.map { |action| queries_guard(action) }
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

        #: (String) -> Guard
        def queries_guard(action) = guard("queries", least_difference: LEAST_QUERIES_OF_ACTION).with(action:)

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
