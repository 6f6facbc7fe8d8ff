# frozen_string_literal: true

module Railgauge
  module Search
    # Finds the commit that made a workload worse. Each step asks whether a commit has half of the whole loss, by using that as its
    # margin, so a step that is close takes more rounds by itself.
    class Bisect
      # Of the whole loss, what a culprit must have against its parent.
      LEAST_SHARE = 0.65 #: Float

      # @rbs @experiment: Experiment
      # @rbs @commits: Array[String]
      # @rbs @lab: StepRunner
      # @rbs @of_ruby: bool
      # @rbs @notify: notify
      # @rbs @steps: Hash[String, Comparison]
      # @rbs @skipped: Hash[String, String]

      # The experiment has one workload with one primary metric, and one variant.
      #: (Experiment, Array[String], lab: StepRunner, of_ruby: bool, notify: notify) -> void
      def initialize(experiment, commits, lab:, of_ruby:, notify:)
        @experiment = experiment
        @commits = commits
        @lab = lab
        @of_ruby = of_ruby
        @notify = notify
        @steps = {}
        @skipped = {}
      end

      #: () -> Bisection
      def call
        whole = [@commits.fetch(0), @commits.fetch(-1)]
        ends = compare("ends", whole, margin: @experiment.margin_of(@experiment.primary.fetch(0)))
        return Bisection.new(outcome: "no_loss", range: whole, ends:) unless ends.worse?

        range = narrow(size(ends))
        found = Bisection.new(outcome: "skipped", range: [range.fetch(0), range.fetch(-1)], ends:, steps: @steps, skipped: @skipped)
        (range.size > 2) ? found : confirmed(found, whole)
      end

      private

      # The loss as a logarithm. Against a baseline of zero there is no ratio, and any change will do.
      #: (Comparison) -> Float
      def size(comparison) = comparison.ratio&.then { |ratio| Math.log(ratio).abs if ratio.positive? } || Math.log(2)

      # The commits from the last good one to the first bad one.
      #: (Float) -> Array[String]
      def narrow(loss)
        range = @commits
        while (middle = (1..range.size - 2).reject { |index| @skipped.key?(range.fetch(index)) }.min_by { |index| (2 * index - range.size + 1).abs })
          step = measure(range.fetch(middle), loss) or next
          range = (lost?(step) && size(step) > loss / 2) ? range.first(middle + 1) : range.drop(middle)
        end
        range
      end

      #: (String, Float) -> Comparison?
      def measure(commit, loss)
        @steps[commit] = compare("step", [@commits.fetch(0), commit], margin: Math.exp(loss / 2) - 1)
      rescue MeasureError, InputError => error
        raise if %i[cannot_resume run_locked no_reading].include?(error.code)

        @notify.call("Skipping #{commit[0, 10]}: #{error.message}")
        @skipped[commit] = error.message
        nil
      end

      #: (Comparison) -> bool
      def lost?(comparison) = (@experiment.metrics_of(comparison.workload).fetch(comparison.metric).better == :lower) ? comparison.difference.positive? : comparison.difference.negative?

      # The ends' own estimate stopped early, and so may be too large: the suspect needs its share of their interval's near end.
      #: (Bisection, Array[String]) -> Bisection
      def confirmed(found, whole)
        confirmation = compare("confirm", found.range, margin: Math.exp(size(found.ends) / 4) - 1)
        near = [found.ends.low, found.ends.high].compact.select(&:positive?).map { |ratio| Math.log(ratio).abs }.min || size(found.ends)
        alone = confirmation.worse? && size(confirmation) >= (near + size(found.ends)) / 2 * LEAST_SHARE
        alone ? found.with(outcome: "found", commit: found.range.last, confirmation:) : found.with(outcome: "spread", range: whole, confirmation:)
      end

      # Each step has a seed of its own, so no two share their luck.
      #: (String, Array[String], margin: Float) -> Comparison
      def compare(name, pair, margin:)
        base = @experiment.baseline
        variants = pair.map { |commit| base.with(name: commit[0, 10], **(@of_ruby ? {build: base.build&.with(ref: commit)} : {ref: commit})) }
        seed = Seed.new(number: @experiment.seed).derive(name, *pair).number
        run = @lab.run(name, @experiment.with(variants:, margin: margin.round(4), margins: {}, seed:))
        comparison = Analysis::Comparisons.new(run, @experiment.workloads.fetch(0).name).primary.first or raise MeasureError.new("no trial has a reading of #{@experiment.primary.first}", code: :no_reading)
        comparison.tap { @notify.call("#{comparison.variant} against #{comparison.baseline}: #{Reports::Figures.new(comparison).then { |figures| "#{figures.change} #{figures.interval}" }} after #{comparison.rounds} rounds") }
      end
    end
  end
end
