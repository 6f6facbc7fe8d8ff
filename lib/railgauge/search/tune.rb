# frozen_string_literal: true

module Railgauge
  module Search
    # Searches one kind of setting after another, keeping each heat's winner, and then tests the whole once against the baseline.
    # The heats only choose. All that is claimed rests on that last test, so trying more candidates gives no more false claims.
    class Tune
      GOALS = %w[time throughput p99 pss].freeze #: Array[String]
      # Of the budget. The rest is for the last test.
      SEARCH_SHARE = 0.6 #: Float
      # How many times longer its trials are, so that a GC that was only put off falls due.
      LONGER = 3 #: Integer

      # @rbs @experiment: Experiment
      # @rbs @goal: String
      # @rbs @budget_seconds: Float
      # @rbs @most_bytes: Float?
      # @rbs @lab: StepRunner
      # @rbs @notify: notify
      # @rbs @started: Float
      # @rbs @trial_seconds: Float
      # @rbs @caveats: Array[Caveat]

      # The experiment has one workload, and the baseline as its variant.
      #: (Experiment, goal: String, budget_seconds: Float, most_bytes: Float?, lab: StepRunner, notify: notify) -> void
      def initialize(experiment, goal:, budget_seconds:, most_bytes:, lab:, notify:)
        @experiment = experiment.with(primary: [goal])
        @goal = goal
        @budget_seconds = budget_seconds
        @most_bytes = most_bytes
        @lab = lab
        @notify = notify
        @started = lab.now
        @trial_seconds = 0.0
        @caveats = []
        raise InputError.new("#{workload(false).name} does not read #{goal}", hint: "choose another --goal") unless workload(goal != "time").readable.include?(goal)
      end

      #: () -> Tuning
      def call
        first = baseline_run
        best = @experiment.baseline
        changes = [] #: Array[String]
        entrants = kinds.flat_map do |kind|
          candidates = Candidates.new(best, first.rounds.fetch(0).trials.fetch(0)).of(kind).select { |_, variant| @lab.possible?(workload(false), variant) }
          heat(kind, best, candidates) { |name| best = candidates.fetch(name).tap { changes << name } }
        end
        found = Tuning.new(goal: @goal, entrants:, changes:, caveats: @caveats)
        changes.empty? ? found : confirmed(found, best, first.pilots.fetch(0))
      end

      private

      # Workers and threads do nothing for one action at a time.
      #: () -> Array[String]
      def kinds = Candidates::KINDS - ((workload(false).kind_traits.serves_http && @goal != "time" && !workload(false).server.command && !@experiment.baseline.server.command) ? [] : ["server"])

      # An app under concurrent load, or one action at a time.
      #: (bool) -> Workload
      def workload(loaded)
        given = @experiment.workloads.fetch(0).with(primary: nil)
        mode = (loaded && given.kind_traits.serves_http) ? "throughput" : "latency"
        return given if given.mode == mode

        given.with(mode:, users: Mode::TABLE.fetch(mode).users, actions: nil, warmup: nil, rate: nil, schedule: nil)
      end

      #: (Variant, ?loaded: bool) -> Experiment
      def experiment(variant, loaded: false) = @experiment.with(workloads: [workload(loaded || @goal != "time")], variants: [variant])

      #: () -> Run
      def baseline_run
        @notify.call("Measuring the baseline")
        run = @lab.run("baseline", experiment(@experiment.baseline).with(max_rounds: 2, exact_rounds: true))
        @trial_seconds = Stats::Descriptive.mean(run.rounds.map(&:seconds))
        size = run.rounds.filter_map { |round| round.trials.fetch(0).readings["pss"] }.min.to_f
        raise InputError.new("the baseline already takes #{Reports::Numbers.quantity(size, "B")}, which is over --max-memory", hint: "raise it, or lower memory first with `--goal pss`") if size > (@most_bytes || size)

        needed = @lab.now - @started + test_seconds + 9 * @trial_seconds
        return run if time_for?(3 * CandidateRace::ROUNDS)

        raise InputError.new("a budget of #{format("%g", @budget_seconds)} s is too short for a search and five long rounds", hint: "give --budget at least #{(needed * 2 / 60).ceil}m")
      end

      # Five long rounds of two variants, and their pilot.
      #: () -> Float
      def test_seconds = @trial_seconds * 2 * (Stats::Looks::EVERY * (LONGER + 1) / 2.0 + 2)

      #: (Integer) -> bool
      def time_for?(trials) = @lab.now - @started + trials * @trial_seconds * 1.5 < [@budget_seconds * SEARCH_SHARE, @budget_seconds - test_seconds].min.to_f

      # Yields the winner's name, if there is one.
      #: (String, Variant, Hash[String, Variant]) { (String) -> void } -> Array[Entrant]
      def heat(kind, best, candidates, &won)
        return [] if candidates.empty?

        unless time_for?((candidates.size + 1) * CandidateRace::ROUNDS)
          @caveats << Caveat.new(code: "not_searched", message: "The budget left no time for the #{kind} settings.")
          return []
        end
        @notify.call("Trying #{candidates.keys.join(", ")}")
        heat = CandidateRace.new(experiment(best, loaded: %w[malloc server].include?(kind)), kind, candidates, most_bytes: @most_bytes)
        heat.call(@lab, wary: best != @experiment.baseline) { |trials| time_for?(trials) }&.then(&won)
        heat.entrants
      end

      #: (Tuning, Variant, Pilot) -> Tuning
      def confirmed(found, best, pilot)
        @notify.call("Testing #{found.changes.join(" with ")} against the baseline")
        test = experiment(@experiment.baseline)
        test = test.with(workloads: test.workloads.map { |each| each.with(actions: pilot.actions * LONGER) }, variants: [test.baseline.with(name: "baseline"), best.with(name: "tuned")], exact_rounds: false)
        findings = Analysis::Findings.of(@lab.run("test", test, budget_seconds: @budget_seconds - (@lab.now - @started)))
        confirmation, memory = [@goal, "pss"].map { |metric| findings.comparisons.find { |each| each.metric == metric } }
        fits = memory.nil? || memory.variant_value <= (@most_bytes || Float::INFINITY)
        found.with(confirmation:, memory:, winner: (best if confirmation&.verdict == "better" && fits), caveats: found.caveats + findings.caveats.reject { |caveat| caveat.code == "needs_concurrency" })
      rescue MeasureError, InputError => error
        found.with(caveats: [*found.caveats, Caveat.new(code: "untested", message: "The best settings could not be tested on long rounds: #{error.message}")])
      end
    end
  end
end
