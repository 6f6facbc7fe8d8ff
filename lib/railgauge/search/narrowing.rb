# frozen_string_literal: true

module Railgauge
  module Search
    # Finds where a loss begins in an ordered list of variants, from a good one to a bad one, by halving the list.
    #
    # Each step asks whether a variant has half of the whole loss. That half is the step's margin, so a step that is
    # close takes more rounds by itself. A loss is held as the size of a log ratio.
    class Narrowing
      # Of the whole loss, what a culprit must have against the variant before it.
      LEAST_SHARE = 0.65 #: Float
      # The codes of errors that are not the fault of one variant, so that skipping it would not help.
      FATAL_CODES = %i[cannot_resume run_locked no_reading].freeze #: Array[Symbol]

      # @rbs @experiment: Experiment
      # @rbs @variants: Hash[String, Variant]
      # @rbs @step_runner: StepRunner
      # @rbs @notify: notify
      # @rbs @steps: Hash[String, Comparison]
      # @rbs @skipped: Hash[String, String]

      # The experiment has one workload with one primary metric. The variants are in order, each under a label
      # such as its commit. The labels seed the steps, and stand for the variants in the result.
      #: (Experiment, Hash[String, Variant], step_runner: StepRunner, notify: notify) -> void
      def initialize(experiment, variants, step_runner:, notify:)
        @experiment = experiment
        @variants = variants
        @step_runner = step_runner
        @notify = notify
        @steps = {}
        @skipped = {}
      end

      #: () -> Bisection
      def call
        whole_range = ends_of(labels)
        run = run_step("ends", whole_range, margin: @experiment.margin_of(metric))
        ends = announced_comparison_of(run)
        return without_loss(run, ends) unless ends.worse?

        remaining = narrow(size_of(ends))
        range = ends_of(remaining)
        bisection = Bisection.new(outcome: "skipped", range:, ends:, steps: @steps, skipped: @skipped)
        return bisection if remaining.size > 2

        confirm(bisection)
      end

      private

      #: () -> Array[String]
      def labels = @variants.keys

      #: () -> String
      def metric = @experiment.primary.fetch(0)

      #: (Array[String]) -> Array[String]
      def ends_of(range) = [range.fetch(0), range.fetch(-1)]

      #: (Run, Comparison) -> Bisection
      def without_loss(run, ends)
        unrun_change = Analysis::Findings.of(run).unrun_changes.first
        Bisection.new(outcome: "no_loss", range: ends_of(labels), ends:, unrun_change:)
      end

      # Gives the labels from the last good one to the first bad one. Any that remain between those were skipped.
      #: (Float) -> Array[String]
      def narrow(whole_loss)
        range = labels
        while (middle = middle_of(range))
          step = measure_step(range.fetch(middle), margin: margin_for(whole_loss / 2))
          next unless step

          range = lost_more_than?(step, whole_loss / 2) ? range.first(middle + 1) : range.drop(middle)
        end
        range
      end

      # The index nearest to the centre that is neither an end nor skipped.
      #: (Array[String]) -> Integer?
      def middle_of(range)
        last = range.size - 1
        untried = (1...last).reject { |index| @skipped.key?(range.fetch(index)) }
        untried.min_by { |index| (2 * index - last).abs }
      end

      # Compares a variant with the good end. One that cannot be measured is skipped, and gives nil.
      #: (String, margin: Float) -> Comparison?
      def measure_step(label, margin:)
        @steps[label] = compare("step", [labels.fetch(0), label], margin:)
      rescue MeasureError, InputError => error
        raise if FATAL_CODES.any?(error.code)

        @notify.call("Skipping #{@variants.fetch(label).name}: #{error.message}")
        @skipped[label] = System::Masking::Known.scrub(error.message)
        nil
      end

      #: (Comparison, Float) -> bool
      def lost_more_than?(comparison, loss)
        better = @experiment.metrics_of(comparison.workload).fetch(comparison.metric).better
        lost = (better == :lower) ? comparison.difference.positive? : comparison.difference.negative?
        lost && size_of(comparison) > loss
      end

      # Compares the last suspect with the variant before it, on fresh rounds.
      #: (Bisection) -> Bisection
      def confirm(bisection)
        ends = bisection.ends
        confirmation = compare("confirm", bisection.range, margin: margin_for(size_of(ends) / 4))
        if confirmation.worse? && size_of(confirmation) >= cautious_size_of(ends) * LEAST_SHARE
          bisection.with(outcome: "found", culprit: bisection.range.last, confirmation:)
        else
          bisection.with(outcome: "spread", range: ends_of(labels), confirmation:)
        end
      end

      # Against a baseline of zero there is no ratio, and any change will do.
      #: (Comparison) -> Float
      def size_of(comparison)
        ratio = comparison.ratio
        return Math.log(2) unless ratio&.positive?

        Math.log(ratio).abs
      end

      # An estimate that stopped early may be too large, so this goes halfway to the near end of its interval.
      #: (Comparison) -> Float
      def cautious_size_of(comparison)
        estimate = size_of(comparison)
        bounds = [comparison.low, comparison.high].compact.select(&:positive?)
        near_end = bounds.map { |ratio| Math.log(ratio).abs }.min || estimate
        (near_end + estimate) / 2
      end

      #: (Float) -> Float
      def margin_for(loss) = Math.exp(loss) - 1

      #: (String, Array[String], margin: Float) -> Comparison
      def compare(step_name, pair, margin:) = announced_comparison_of(run_step(step_name, pair, margin:))

      #: (String, Array[String], margin: Float) -> Run
      def run_step(step_name, pair, margin:)
        # Each step has a seed of its own, so no two share their luck.
        seed = Seed.new(number: @experiment.seed).derive(step_name, *pair)
        variants = @variants.fetch_values(*pair)
        experiment = @experiment.with(variants:, margin: margin.round(4), margins: {}, seed: seed.number)
        @step_runner.run(step_name, experiment)
      end

      #: (Run) -> Comparison
      def announced_comparison_of(run)
        comparison = Analysis::Comparisons.new(run, @experiment.workloads.fetch(0).name).primary.first
        raise MeasureError.new("no trial has a reading of #{metric}", code: :no_reading) unless comparison

        announce(comparison)
        comparison
      end

      #: (Comparison) -> void
      def announce(comparison)
        figures = Reports::Figures.new(comparison)
        pair = "#{comparison.variant} against #{comparison.baseline}"
        @notify.call("#{pair}: #{figures.change} #{figures.interval} after #{comparison.rounds} rounds")
      end
    end
  end
end
