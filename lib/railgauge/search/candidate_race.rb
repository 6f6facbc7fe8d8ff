# frozen_string_literal: true

module Railgauge
  module Search
    # Races the candidates of one kind against the best settings so far: all for a few rounds, then the leaders again.
    class CandidateRace
      ROUNDS = 2 #: Integer
      FINALISTS = 2 #: Integer
      # The name under which the best settings so far take part.
      HOLDER = "so far" #: String
      # A smaller lead is not worth a setting.
      LEAST_GAIN = 0.01 #: Float
      # Of the leader's memory, the share below which a close second wins.
      LEANER = 0.9 #: Float

      # @rbs @experiment: Experiment
      # @rbs @kind: String
      # @rbs @candidates: Hash[String, Variant]
      # @rbs @most_bytes: Float
      # @rbs @step_runner: StepRunner
      # @rbs @runs: Array[Run]
      # @rbs @problems: Hash[String, String] -- why a candidate is out, other than for its memory

      # How many trials one pass takes, with the holder's.
      #: (Integer) -> Integer
      def self.trials_for(candidate_count) = (candidate_count + 1) * ROUNDS

      # The experiment has one workload, one primary metric, and the best settings so far as its variant.
      #: (Experiment, String, Hash[String, Variant], most_bytes: Float, step_runner: StepRunner) -> void
      def initialize(experiment, kind, candidates, most_bytes:, step_runner:)
        @experiment = experiment
        @kind = kind
        @candidates = candidates
        @most_bytes = most_bytes
        @step_runner = step_runner
        @runs = []
        @problems = {}
      end

      # Gives the winner's name, if any is ahead.
      #
      # If `wary`, a lead counts less its standard error. That is for when there is a gain already, because the last
      # test would pass a lucky setting along with it.
      #: (budget: TuneBudget, wary: bool) -> String?
      def call(budget:, wary:)
        race(@candidates.keys, budget)
        finalists = race_finalists(budget)
        clear_leaders = (leaders & finalists).select { |candidate| clear_lead?(candidate, wary:) }
        winner_among(clear_leaders)
      end

      #: () -> Array[Entrant]
      def entrants = @candidates.keys.map { |candidate| entrant_for(candidate) }

      # Whether the budget ended before every candidate had its rounds.
      #: () -> bool
      def cut_short? = entrants.any? { |entrant| entrant.problem.nil? && entrant.rounds < ROUNDS }

      private

      # If the second race rules them all out, the next best take their place.
      #: (TuneBudget) -> Array[String]
      def race_finalists(budget)
        finalists = leaders.first(FINALISTS)
        return finalists if finalists.empty? || !budget.allows?(CandidateRace.trials_for(finalists.size))

        race(finalists, budget)
        (finalists.all? { |candidate| problem_of(candidate) }) ? race_finalists(budget) : finalists
      end

      #: () -> String
      def goal = @experiment.primary.fetch(0)

      #: () -> bool
      def higher_is_better? = Metric::TABLE.fetch(goal).better == :higher

      # A candidate that crashes is out, and the others start again. If none is to blame, all are out.
      #: (Array[String], TuneBudget) -> void
      def race(candidates, budget)
        return if candidates.empty?

        experiment = experiment_for(candidates)
        @runs << budget.learn_from { @step_runner.run(@kind, experiment, budget_seconds: budget.seconds_for_races) }
        objections = candidates.to_h { |candidate| [candidate, RaceObjections.new(@runs, candidate).first] }
        @problems.merge!(objections.compact)
      rescue MeasureError => error
        raise if error.variant == HOLDER

        blamed = candidates.find { |candidate| candidate == error.variant }
        crashed = blamed ? [blamed] : candidates
        crashed.each { |candidate| @problems[candidate] = System::Masking::Known.scrub(error.message) }
        race(candidates - crashed, budget)
      end

      #: (Array[String]) -> Experiment
      def experiment_for(candidates)
        holder = @experiment.baseline.with(name: HOLDER)
        challengers = candidates.map { |name| @candidates.fetch(name).with(name:) }
        seed = @experiment.seed + @runs.size + 1
        @experiment.with(variants: [holder, *challengers], seed:, max_rounds: ROUNDS, exact_rounds: true)
      end

      # Those that are ahead of the holder, the best first.
      #: () -> Array[String]
      def leaders
        ahead = @candidates.keys.select { |candidate| problem_of(candidate).nil? && gain_of(candidate).positive? }
        ahead.sort_by { |candidate| -gain_of(candidate) }
      end

      #: (String, wary: bool) -> bool
      def clear_lead?(candidate, wary:)
        return false if log_ratios_of(candidate).size < ROUNDS

        doubt = wary ? Stats::Estimate.of(log_ratios_of(candidate)).standard_error.to_f : 0.0
        gain_of(candidate) - doubt > LEAST_GAIN
      end

      # The first, unless another is about as good in far less memory.
      #: (Array[String]) -> String?
      def winner_among(ranked)
        first = ranked.first
        return unless first

        leaner = ranked.find do |candidate|
          about_as_good = gain_of(first) - gain_of(candidate) < LEAST_GAIN
          about_as_good && pss_of(candidate).to_f < pss_of(first).to_f * LEANER
        end
        leaner || first
      end

      #: (String) -> Entrant
      def entrant_for(name)
        log_ratios = log_ratios_of(name)
        ratio = Math.exp(Stats::Descriptive.mean(log_ratios)) if log_ratios.any?
        Entrant.new(name:, kind: @kind, ratio:, pss: pss_of(name), rounds: log_ratios.size, problem: problem_of(name))
      end

      #: (String) -> Float
      def gain_of(candidate)
        log_ratios = log_ratios_of(candidate)
        return 0.0 if log_ratios.empty?

        mean = Stats::Descriptive.mean(log_ratios)
        higher_is_better? ? mean : -mean
      end

      # Against the holder, one for each round that it took part in.
      #: (String) -> Array[Float]
      def log_ratios_of(candidate)
        rounds.filter_map do |round|
          reading = round.reading(candidate, goal)
          held = round.reading(HOLDER, goal).to_f
          Math.log(reading / held) if reading&.positive? && held.positive?
        end
      end

      #: (String) -> Float?
      def pss_of(candidate) = rounds.filter_map { |round| round.reading(candidate, "pss") }.max

      #: (String) -> String?
      def problem_of(candidate)
        return @problems.fetch(candidate) if @problems.key?(candidate)

        "it is over the memory limit" if pss_of(candidate).to_f > @most_bytes
      end

      #: () -> Array[Round]
      def rounds = @runs.flat_map(&:rounds)
    end
  end
end
