# frozen_string_literal: true

module Railgauge
  module Search
    # Races some candidates against the best settings so far: all for a few rounds, then the two best for a few more.
    class CandidateRace
      ROUNDS = 2 #: Integer
      FINALISTS = 2 #: Integer
      HOLDER = "so far" #: String
      # A smaller lead is not worth a setting.
      LEAST_GAIN = 0.01 #: Float
      LEANER = 0.9 #: Float

      # @rbs @experiment: Experiment
      # @rbs @kind: String
      # @rbs @candidates: Hash[String, Variant]
      # @rbs @most_bytes: Float?
      # @rbs @runs: Array[Run]
      # @rbs @problems: Hash[String, String]

      # The experiment has one workload, one primary metric, and the best settings so far as its variant.
      #: (Experiment, String, Hash[String, Variant], most_bytes: Float?) -> void
      def initialize(experiment, kind, candidates, most_bytes:)
        @experiment = experiment
        @kind = kind
        @candidates = candidates
        @most_bytes = most_bytes
        @runs = []
        @problems = {}
      end

      # The winner's name, if any is ahead. The block says whether there is time for that many more trials.
      # If `wary`, a lead counts less its standard error: once there is a gain, the last test would pass a lucky setting along with it.
      #: (StepRunner, wary: bool) { (Integer) -> bool } -> String?
      def call(lab, wary:)
        race(lab, @candidates.keys)
        leaders = ahead.first(FINALISTS)
        race(lab, leaders) if leaders.any? && yield((leaders.size + 1) * ROUNDS)
        leanest((ahead & leaders).select { |name| gain(name) - (wary ? Stats::Estimate.of(logs(name)).standard_error.to_f : 0.0) > LEAST_GAIN })
      end

      #: () -> Array[Entrant]
      def entrants
        @candidates.keys.map do |name|
          logs = logs(name)
          Entrant.new(name:, kind: @kind, ratio: (Math.exp(Stats::Descriptive.mean(logs)) if logs.any?), pss: pss(name), rounds: logs.size, problem: problem(name))
        end
      end

      private

      #: () -> String
      def goal = @experiment.primary.fetch(0)

      # The first, unless another is about as good in far less memory.
      #: (Array[String]) -> String?
      def leanest(names)
        first = names.first or return
        names.find { |name| gain(first) - gain(name) < LEAST_GAIN && pss(name).to_f < pss(first).to_f * LEANER } || first
      end

      # A candidate that crashes is out, and the others start again.
      #: (StepRunner, Array[String]) -> void
      def race(lab, names)
        return if names.empty?

        variants = [@experiment.baseline.with(name: HOLDER), *names.map { |name| @candidates.fetch(name).with(name:) }]
        @runs << lab.run(@kind, @experiment.with(variants:, seed: @experiment.seed + @runs.size + 1, max_rounds: ROUNDS, exact_rounds: true))
      rescue MeasureError => error
        raise if error.variant == HOLDER

        out = names.include?(error.variant) ? [error.variant.to_s] : names
        out.each { |name| @problems[name] = error.message }
        race(lab, names - out)
      end

      #: (String) -> Array[Float]
      def logs(name) = @runs.flat_map(&:rounds).filter_map { |round| round.reading(name, goal)&.then { |value| Math.log(value / round.reading(HOLDER, goal).to_f) } }

      #: (String) -> Float
      def gain(name) = logs(name).then { |all| all.empty? ? 0.0 : Stats::Descriptive.mean(all) } * ((Metric::TABLE.fetch(goal).better == :higher) ? 1 : -1)

      #: (String) -> Float?
      def pss(name) = @runs.flat_map(&:rounds).filter_map { |round| round.reading(name, "pss") }.max

      #: (String) -> String?
      def problem(name) = @problems[name] || ("it is over the memory limit" if pss(name).to_f > (@most_bytes || Float::INFINITY))

      # The best first.
      #: () -> Array[String]
      def ahead = @candidates.keys.select { |name| !problem(name) && gain(name).positive? }.sort_by { |name| -gain(name) }
    end
  end
end
