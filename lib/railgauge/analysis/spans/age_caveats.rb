# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The caveats of a workload whose speed still changes while it is timed.
      class AgeCaveats < CaveatSource
        UNSETTLED = "warmup_unsettled" #: String

        #: () -> Array[Caveat]
        def all
          # Imported trials did not play the same actions side by side.
          in_trials = Courses.of_rounds(@imported ? [] : @rounds)
          drifts = @experiment.candidates.filter_map { |variant| ratio_drifts(in_trials, variant.name) }
          slowing = keeps_slowing(in_trials, "a trial")
          [*slowing, *unsettled_pilot(known: slowing + drifts), *drifts]
        end

        private

        #: () -> String
        def units = "#{@workload.unit}s"

        # One caveat if all variants slow down, and else one for each that does.
        #: (Courses, String) -> Array[Caveat]
        def keeps_slowing(courses, span)
          names = @experiment.variants.map(&:name)
          rises = names.to_h { |name| [name, courses.slowing(name)] }.compact
          return [slowing_caveat(nil, rises.values.min.to_f, span)] if rises.size == names.size

          rises.map { |name, rise| slowing_caveat(name, rise, span) }
        end

        #: (String?, Float, String) -> Caveat
        def slowing_caveat(variant, rise, span)
          under = " under #{variant}" if variant
          message = "The #{units} of #{@workload.name} keep slowing#{under}, by #{(100 * rise).round}% within " \
            "#{span}, so its times hold for that age alone. Find what grows with every #{@workload.unit}, and reset it."
          clause = "#{units} keep slowing#{under}"
          Caveat.new(code: UNSETTLED, message:, workload: @workload.name, variant:, clause:)
        end

        # A pilot also gives up on mere noise, so its curves decide what that means. `known` is what the trials show.
        #: (known: Array[Caveat]) -> Array[Caveat]
        def unsettled_pilot(known:)
          pilot = @pilot
          stored = pilot&.caveats&.find { |caveat| caveat.code == UNSETTLED }
          return [] unless pilot && stored

          courses = Courses.of_pilot(pilot)
          undoubted = @stakes.keys - known.select(&:undermines).map(&:variant)
          doubts = undoubted.filter_map { |variant| unsettled_ratio(stored, courses, variant) }
          return doubts if known.any? { |caveat| caveat.code == UNSETTLED }

          doubts += keeps_slowing(courses, "the pilot's second half")
          doubts.empty? ? [stored] : doubts
        end

        #: (Caveat, Courses, String) -> Caveat?
        def unsettled_ratio(stored, courses, variant)
          drift = courses.drift(variant, baseline: @experiment.baseline_of(variant))
          return unless drift&.overturns?(@stakes.fetch(variant))

          clause = "it was still #{drift.decay? ? "losing" : "gaining"} ground when the pilot gave up"
          stored.with(variant:, undermines: true, clause:)
        end

        #: (Courses, String) -> Caveat?
        def ratio_drifts(courses, variant)
          drift = courses.drift(variant, baseline: @experiment.baseline_of(variant))
          return unless drift

          stake = @stakes[variant]
          clause = drift_clause(drift, stake) if stake && drift.worth_a_clause?(stake)
          return unless clause || drift.change.abs > 2 * @experiment.margin_of("time")

          undermines = stake ? drift.overturns?(stake) : false
          message = drift_message(drift, variant)
          Caveat.new(code: "ratio_drifts", message:, workload: @workload.name, variant:, undermines:, clause:)
        end

        #: (Drift, Stake) -> String
        def drift_clause(drift, stake)
          return "it was still gaining ground when its trials ended" unless drift.decay?
          return "it loses ground the longer it runs" unless stake.gain?

          spans = drift.spans_until_even(stake.ratio)
          return "its gain fades within a trial" unless spans

          "its gain shrinks as it runs, and would be gone after about #{age_after(spans)} #{units}"
        end

        # To two digits, from the middle of a trial.
        #: (Float) -> String
        def age_after(spans)
          warmup = Stats::Descriptive.mean(@rounds.map { |round| round.warmup.to_f })
          age = warmup + (0.5 + spans) * @pilot&.actions.to_i
          System::Digits.grouped(format("%.2g", age).to_f.round)
        end

        #: (Drift, String) -> String
        def drift_message(drift, variant)
          percent = format("%.1f", (Math.exp(drift.change) - 1).abs * 100)
          direction = drift.decay? ? "slower" : "faster"
          "On #{@workload.name}, #{variant} gets #{percent}% #{direction} against the baseline in the course of a " \
            "trial, so the result depends on how long they have run. Raise `warmup` to the age that matters to you."
        end
      end
    end
  end
end
