# frozen_string_literal: true

module Railgauge
  module Search
    # Finds where a loss begins in an ordered list of variants, from a good one to a bad one, by halving the list.
    # Each step asks whether a variant has half of the whole loss.
    class Narrowing
      # Of the whole loss, what a culprit must have against the variant before it.
      LEAST_SHARE = 0.65 #: Float
      # The codes of errors that are not the fault of one variant, so that skipping it would not help.
      FATAL_CODES = %i[cannot_resume run_locked no_reading].freeze #: Array[Symbol]
      # The outcome for each overall verdict of the ends that leaves nothing to search for.
      WITHOUT_SEARCH = {
        "better" => "no_loss", "equivalent" => "no_loss", "inconclusive" => "inconclusive", "different" => "different"
      }.freeze #: Hash[String, String]

      # @rbs @variants: Hash[String, Variant]
      # @rbs @metric: String
      # @rbs @runs: NarrowingSteps
      # @rbs @notify: notify
      # @rbs @steps: Hash[String, Comparison]
      # @rbs @skipped: Hash[String, String]
      # @rbs @shaky: Array[StepResult]

      # The experiment has one workload with one primary metric. The variants are in order, each under a label
      # such as its commit. The labels seed the steps, and stand for the variants in the result.
      #: (Experiment, Hash[String, Variant], step_runner: NarrowingSteps::_Runner, notify: notify) -> void
      def initialize(experiment, variants, step_runner:, notify:)
        @variants = variants
        @metric = experiment.primary.fetch(0)
        @runs = NarrowingSteps.new(experiment, variants, step_runner:)
        @notify = notify
        @steps = {}
        @skipped = {}
        @shaky = []
      end

      #: () -> Bisection
      def call
        ends = @runs.compare_ends(ends_of(labels))
        loss = Loss.of(ends) || raise(MeasureError.new("no trial has a reading of #{@metric}", code: :no_reading))
        announce(loss.whole)
        bisection = Bisection.new(outcome: "skipped", range: ends_of(labels), loss:, ends_result: ends)
        return bisection.with(outcome: WITHOUT_SEARCH.fetch(ends.verdict)) unless ends.overall.loss?

        @notify.call("Following #{loss.label}, which is worse") if loss.of_guard?
        remaining = narrow(loss, StepTrust.new(ends))
        narrowed = bisection.with(range: ends_of(remaining), steps: @steps, skipped: @skipped, shaky_results: @shaky)
        (remaining.size > 2) ? narrowed : confirm(narrowed)
      end

      private

      #: () -> Array[String]
      def labels = @variants.keys

      #: (Array[String]) -> Array[String]
      def ends_of(range) = [range.fetch(0), range.fetch(-1)]

      # Gives the labels from the last good one to the first bad one. Any that remain between those were skipped.
      #: (Loss, StepTrust) -> Array[String]
      def narrow(loss, trust)
        range = labels
        while (middle = middle_of(range))
          step = measure_step(range.fetch(middle), loss, trust)
          next unless step

          range = (loss.share_of(step) > 0.5) ? range.first(middle + 1) : range.drop(middle)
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

      # Compares a variant with the good end. One that cannot be measured or trusted is skipped, and gives nil.
      #: (String, Loss, StepTrust) -> Comparison?
      def measure_step(label, loss, trust)
        # Below half of the loss, it is no matter how far.
        result = @runs.compare("step", [labels.fetch(0), label], loss, share: 0.5, aim: Aim::GATE)
        comparison = announced_comparison_of(result, loss)
        objection = trust.objection_to(result, loss.share_of(comparison))
        return skip(label, objection) if objection

        @shaky << result if trust.shaky?(result)
        @steps[label] = comparison
      rescue MeasureError, InputError => error
        raise if FATAL_CODES.any?(error.code)

        skip(label, error.message)
      end

      #: (String, String) -> nil
      def skip(label, reason)
        @notify.call("Skipping #{@variants.fetch(label).name}: #{reason}")
        @skipped[label] = System::Masking::Known.scrub(reason)
        nil
      end

      # Compares the last suspect with the variant before it, on fresh rounds.
      #: (Bisection) -> Bisection
      def confirm(bisection)
        loss = bisection.loss
        result = @runs.compare("confirm", bisection.range, loss, share: 0.25, aim: Aim::SIZE)
        confirmation = announced_comparison_of(result, loss)
        tested = bisection.with(confirmation:, confirmation_result: result)
        least_share = loss.cautious_share * LEAST_SHARE
        found = confirmation.worse? && loss.share_of(confirmation) >= least_share
        return tested.with(outcome: "found", culprit: bisection.range.last) if found

        # That this suspect is cleared says that the loss is spread only if no step could have led away from a culprit.
        cleared = confirmation.conclusive? || loss.most_share_of(confirmation) < least_share
        sound = @shaky.empty? && result.doubts.empty?
        tested.with(outcome: (cleared && sound) ? "spread" : "inconclusive", range: ends_of(labels))
      end

      #: (StepResult, Loss) -> Comparison
      def announced_comparison_of(result, loss)
        comparison = loss.comparison_in(result.run)
        # A commit may lack what a guard reads, and then it alone is skipped.
        code = :no_reading unless loss.of_guard?
        raise MeasureError.new("no trial has a reading of #{loss.label}", code:) unless comparison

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
