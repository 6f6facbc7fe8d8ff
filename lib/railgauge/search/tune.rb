# frozen_string_literal: true

module Railgauge
  module Search
    # Races one kind of setting after another, keeping each winner, and then tests the whole once against the baseline.
    #
    # The races only choose. All that is claimed rests on the last test, so more candidates give no more false claims.
    class Tune
      GOALS = %w[time throughput p99 pss job_time].freeze #: Array[String]

      # @rbs @baseline: Variant
      # @rbs @experiments: TuneExperiments
      # @rbs @goal: String
      # @rbs @budget: TuneBudget
      # @rbs @most_bytes: Float
      # @rbs @step_runner: StepRunner
      # @rbs @notify: notify
      # @rbs @best: Variant
      # @rbs @missing_malloc: String? -- that the app is deployed with
      # @rbs @changes: Array[String]
      # @rbs @entrants: Array[Entrant]
      # @rbs @caveats: Array[Caveat]

      # @rbs experiment: Experiment -- with one workload, and the baseline as its variant
      # @rbs goal: String
      # @rbs budget_seconds: Float
      # @rbs most_bytes: Float?
      # @rbs step_runner: StepRunner
      # @rbs notify: notify
      # @rbs return: void
      def initialize(experiment, goal:, budget_seconds:, most_bytes:, step_runner:, notify:)
        @baseline = experiment.baseline
        @experiments = TuneExperiments.new(experiment, goal:)
        @goal = goal
        @budget = TuneBudget.new(budget_seconds, clock: step_runner)
        @most_bytes = most_bytes || Float::INFINITY
        @step_runner = step_runner
        @notify = notify
        @best = @baseline
        @changes = []
        @entrants = []
        @caveats = []
      end

      #: () -> Tuning
      def call
        check_goal
        start_from_deployment
        start_from_own_server if @experiments.kinds.include?("server")
        baseline_run = measure_baseline
        baseline_trial = baseline_run.rounds.fetch(0).trials.fetch(0)
        @experiments.kinds.each { |kind| search(kind, baseline_trial) }

        tuning = Tuning.new(goal: @goal, baseline: @baseline, entrants: @entrants, changes: @changes, caveats: @caveats)
        tuning = tuning.with(findings: Analysis::Findings.of(baseline_run))
        return tuning if @changes.empty?

        confirm(tuning, baseline_run.pilots.fetch(0))
      end

      private

      #: () -> void
      def check_goal
        workload = @experiments.goal_workload
        return if workload.readable.include?(@goal)

        raise InputError.new("#{workload.name} does not read #{@goal}", hint: "choose another --goal")
      end

      #: () -> void
      def start_from_deployment
        deployed = DeployedBaseline.new(@experiments.goal_workload, @baseline)
        additions = deployed.additions
        @notify.call("The baseline has #{additions.join(", ")}, as the app is deployed") if additions.any?
        @missing_malloc = deployed.missing_malloc
        start_from(deployed.variant)
      end

      #: (Variant) -> void
      def start_from(baseline)
        @best = @baseline = baseline
        @experiments = @experiments.with_baseline(baseline)
      end

      # Or the workers and threads that the app is deployed with would be sold as a gain.
      #: () -> void
      def start_from_own_server
        workload = @experiments.goal_workload
        given = @baseline.server.over(workload.server)
        return if given.workers && given.threads

        configured = @step_runner.configured_server(workload, @baseline)
        return unless configured

        start_from(@baseline.with(server: given.over(configured)))
      rescue MeasureError => error
        message = "The baseline may lack the workers and threads that the app is deployed with: #{error.message}."
        @caveats << Caveat.new(code: "puma_config_unread", message:)
      end

      #: () -> Run
      def measure_baseline
        @notify.call("Measuring the baseline")
        run = @step_runner.run("baseline", @experiments.for_baseline, budget_seconds: @budget.remaining_seconds)
        check_jobs(run)
        check_memory(run)
        @budget.start_from(run)
        run
      end

      #: (Run) -> void
      def check_jobs(baseline_run)
        return if @goal != "job_time" || Round.any_of?(baseline_run.rounds, @goal)

        raise InputError.new("the baseline ran no job, so it has no job_time", hint: "choose another --goal")
      end

      #: (Run) -> void
      def check_memory(baseline_run)
        least_pss = baseline_run.rounds.filter_map { |round| round.trials.fetch(0).readings["pss"] }.min.to_f
        return if least_pss <= @most_bytes

        raise InputError.new(
          "the baseline already takes #{Reports::Numbers.quantity(least_pss, "B")}, which is over --max-memory",
          hint: "raise it, or lower memory first with `--goal pss`"
        )
      end

      #: (String, Trial) -> void
      def search(kind, baseline_trial)
        return note_missing_malloc if kind == "malloc" && @missing_malloc

        workload = @experiments.sequential_workload
        offered = offered_candidates(kind, baseline_trial)
        candidates = offered.select { |_, variant| variant != @best && @step_runner.possible?(workload, variant) }
        return if candidates.empty?

        return race(kind, candidates) if @budget.allows?(CandidateRace.trials_for(candidates.size))

        note_unsearched(kind)
      end

      #: (String, Trial) -> Hash[String, Variant]
      def offered_candidates(kind, baseline_trial)
        return Candidates.new(@best, baseline_trial).of(kind) unless kind == "server"

        budget_seconds = @budget.seconds_for_search(CandidateRace.trials_for(ServerCandidates::MOST))
        experiment = @experiments.for_race(kind, holder: @best)
        search = ServerCandidates.new(experiment, baseline_trial, budget_seconds:, most_bytes: @most_bytes)
        search.call(step_runner: @step_runner, notify: @notify) { note_unsearched(kind) }
      end

      #: () -> void
      def note_missing_malloc
        message = "No malloc was tried: the app is deployed with #{@missing_malloc}, " \
          "which this machine lacks. Install it."
        @caveats << Caveat.new(code: "not_searched", message:)
      end

      #: (String) -> void
      def note_unsearched(kind)
        message = "The budget left no time for the #{kind} settings. Raise --budget; the same command keeps the rest."
        @caveats |= [Caveat.new(code: "not_searched", message:)]
      end

      #: (String, Hash[String, Variant]) -> void
      def race(kind, candidates)
        @notify.call("Trying #{candidates.keys.join(", ")}")
        experiment = @experiments.for_race(kind, holder: @best)
        race = CandidateRace.new(experiment, kind, candidates, most_bytes: @most_bytes, step_runner: @step_runner)
        winner = race.call(budget: @budget, wary: @best != @baseline)
        @entrants.concat(race.entrants)
        note_unsearched(kind) if race.cut_short?
        return unless winner

        @best = candidates.fetch(winner)
        @changes << winner
      end

      #: (Tuning, Pilot) -> Tuning
      def confirm(tuning, baseline_pilot)
        @notify.call("Testing #{tuning.description} against the baseline")
        experiment = @experiments.for_last_test(@best, baseline_pilot)
        run = @step_runner.run("test", experiment, budget_seconds: @budget.remaining_seconds)
        # That caveat asks for concurrent load, under which the races have tried those settings already.
        judge(tuning, StepResult.of(run).without_caveats("needs_concurrency"))
      rescue MeasureError, InputError => error
        cause = System::Masking::Known.scrub(error.message)
        message = "The best settings could not be tested on long rounds: #{cause}"
        tuning.with(caveats: [*tuning.caveats, Caveat.new(code: "untested", message:)])
      end

      #: (Tuning, StepResult) -> Tuning
      def judge(tuning, result)
        comparisons = result.findings.comparisons
        confirmation = comparisons.find { |comparison| comparison.metric == @goal }
        memory = comparisons.find { |comparison| comparison.metric == "pss" }
        fits = memory.nil? || memory.variant_value <= @most_bytes
        winner = @best if result.verdict == "better" && fits
        caveats = tuning.caveats + result.caveats
        tuning.with(result:, findings: result.findings, confirmation:, memory:, winner:, caveats:)
      end
    end
  end
end
