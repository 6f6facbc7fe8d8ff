# frozen_string_literal: true

module Railgauge
  module Analysis
    module Load
      # Weighs the verdicts on a workload that got one action at a time, by what concurrent load shows or might show.
      class Untried
        CODE = "needs_concurrency" #: String
        ADVICE = "`mode: throughput` measures it under load, " \
          "and `mode: latency` asks only what one action costs." #: String

        # @rbs @run: Run
        # @rbs @name: String
        # @rbs @primary: Array[Comparison]

        #: (Run, String, primary: Array[Comparison]) -> void
        def initialize(run, name, primary:)
          @run = run
          @name = name
          @primary = primary
        end

        # Takes the caveats of the pilot, and gives them with those of this code brought up to date.
        #: (Array[Caveat]) -> Array[Caveat]
        def weigh(stored)
          others = stored.reject { |caveat| caveat.code == CODE }
          trial = @run.experiment.load_trial_of(@name)
          return others + candidates.filter_map { |variant| against_trial(variant, trial.name) } if trial

          by_settings = (stored - others).map { |caveat| with_weight(caveat) }
          return others + by_settings unless @run.pilot_of(@name)&.waits && @run.plan.open_to_load.include?(@name)

          others + candidates.map { |variant| only_waiting(variant) }
        end

        private

        #: () -> Array[String]
        def candidates = @run.experiment.candidates.map(&:name)

        #: (String) -> Array[Comparison]
        def primary_of(variant) = @primary.select { |comparison| comparison.variant == variant }

        #: (String) -> bool
        def equivalent?(variant) = primary_of(variant).all? { |comparison| comparison.verdict == "equivalent" }

        # A malloc works on a single request too. Workers and threads that get none cannot be shown equivalent.
        #: (Caveat) -> Caveat
        def with_weight(caveat)
          variant = caveat.variant.to_s
          return caveat unless equivalent?(variant) && sizes_differ?(variant)

          caveat.with(undermines: true, clause: "it had too few requests at a time for workers or threads to matter")
        end

        #: (String) -> bool
        def sizes_differ?(variant)
          pilot = @run.pilot_of(@name)
          return false unless pilot

          pair = pilot.setups.slice(variant, @run.experiment.baseline_of(variant))
          Need.sizes_in(pilot.with(setups: pair)).uniq.size > 1
        end

        #: (String) -> Caveat
        def only_waiting(variant)
          message = "#{@name} mostly waits, and one action at a time cannot show a lock or a pool " \
            "that users wait for. #{ADVICE} Shards try both if they are given a `--plan`."
          clause = "it mostly waits, and was not tried under load"
          Caveat.new(code: CODE, message:, workload: @name, variant:, undermines: equivalent?(variant), clause:)
        end

        #: (String, String) -> Caveat?
        def against_trial(variant, trial)
          loaded = Comparisons.new(@run, trial).primary.find { |comparison| comparison.variant == variant }
          clause = contradiction(variant, loaded, failed: !@run.failure_of(trial).nil?)
          return unless clause

          message = "One action at a time does not tell the whole of #{variant} on #{@name}: #{clause}. #{ADVICE}"
          Caveat.new(code: CODE, message:, workload: @name, variant:, undermines: true, clause:)
        end

        # Nil if the load bears the verdict out, or there is none to bear out.
        #: (String, Comparison?, failed: bool) -> String?
        def contradiction(variant, loaded, failed:)
          own = primary_of(variant)
          return if own.any?(&:worse?)
          return "the app failed under load" if failed
          return if own.none?(&:conclusive?)
          return "it has not been measured under load yet" unless loaded
          return served(loaded) if loaded.worse? || (loaded.changed? && equivalent?(variant))

          "a large loss under load is not ruled out" if large_loss_possible?(loaded, gains: !equivalent?(variant))
        end

        #: (Comparison) -> String
        def served(loaded)
          change = loaded.ratio.to_f - 1
          "under load it serves #{(change.abs * 100).round}% #{change.positive? ? "more" : "fewer"} actions a second"
        end

        # A proven gain falls only if the estimate itself is such a loss.
        #: (Comparison, gains: bool) -> bool
        def large_loss_possible?(loaded, gains:)
          return false if loaded.conclusive?

          bound = 1 / (1 + @run.experiment.margin_of(loaded.metric))
          nearest = gains ? loaded.ratio : loaded.low
          nearest.to_f < bound
        end
      end
    end
  end
end
