# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Finds in a stored run the comparison to explain, and what was measured for it.
    class Explainer
      FEWEST_ROUNDS = 5 #: Integer

      # @rbs @run: Run
      # @rbs @experiment: Experiment?
      # @rbs @comparison: Comparison
      # @rbs @notify: notify

      # A workload or a variant that is nil may be any. `experiment` is for a caller that still has the whole of it.
      #: (Run, workload: String?, variant: String?, notify: notify, ?experiment: Experiment?) -> void
      def initialize(run, workload:, variant:, notify:, experiment: nil)
        raise InputError, "this run was imported, so there is no program to profile" if run.plan.imported_from

        @run = run
        @experiment = experiment
        @notify = notify
        @comparison = choose_comparison(workload, variant)
      end

      #: (rounds: Integer, exact: bool) -> Profiles::Explanation
      def call(rounds:, exact:)
        experiment = Store::Restoration.new(@run.plan, written: @experiment).experiment
        System::Masking::Known.add(System::Secrets.of(experiment).values)
        workload = with_measured_jobs(measured_workload(experiment))
        @notify.call("Explaining #{@comparison.variant} against #{@comparison.baseline} on #{workload.name}")
        variants = measured_pair(experiment, workload)
        PairProfiler.new(experiment, workload, variants, notify: @notify).call(rounds:, exact:)
      end

      private

      # Of the primary comparisons that fit, the one with a verdict and the largest change.
      #: (String?, String?) -> Comparison
      def choose_comparison(workload, variant)
        primaries = Analysis::Findings.of(@run).comparisons.select(&:primary)
        fitting = primaries
        fitting = fitting.select { |comparison| comparison.workload == workload } if workload
        fitting = fitting.select { |comparison| comparison.variant == variant } if variant
        chosen = fitting.max_by { |comparison| [comparison.changed? ? 1 : 0, size_of_change(comparison)] }
        chosen || refuse_choice(primaries)
      end

      # A baseline of zero gives no ratio, and counts as a doubling.
      #: (Comparison) -> Float
      def size_of_change(comparison)
        ratio = comparison.ratio || 2.0
        (ratio - 1).abs
      end

      #: (Array[Comparison]) -> bot
      def refuse_choice(primaries)
        choices = primaries.map { |comparison| "#{comparison.variant} on #{comparison.workload}" }.uniq
        hint = choices.empty? ? "it needs two variants, and a finished round" : "it has #{choices.join(", ")}"
        raise InputError.new("the run has no such comparison", hint:)
      end

      #: (Experiment) -> Workload
      def measured_workload(experiment)
        workload = experiment.workload(@comparison.workload)
        return workload if workload && File.exist?(workload.script || workload.root)

        raise InputError.new(
          "the files of #{@comparison.workload} are not where they were measured",
          hint: "explain a run on the machine that made it"
        )
      end

      # A run that an earlier release began has timed no jobs, so they explain nothing of it.
      #: (Workload) -> Workload
      def with_measured_jobs(workload)
        @run.pilot_of(@comparison.workload)&.jobs ? workload : workload.with(jobs: "enqueue")
      end

      # Each on the Ruby that it had among all the variants of the run.
      #: (Experiment, Workload) -> Array[Variant]
      def measured_pair(experiment, workload)
        names = [@comparison.baseline, @comparison.variant] | experiment.variants.map(&:name)
        variants = names.map { |name| measured_variant(experiment, name) }
        Staging::Revisions::RubyChoice.new(workload, variants).settled.first(2)
      end

      # At the commit that was measured, wherever its name points now.
      #: (Experiment, String) -> Variant
      def measured_variant(experiment, name)
        variant = experiment.variants.find { |candidate| candidate.name == name }
        raise InputError.new("the experiment file lacks the variant #{name}", variant: name) unless variant
        return variant unless variant.ref

        setup = @run.pilot_of(@comparison.workload)&.setup_of(name)
        variant.with(ref: setup&.revision || variant.ref)
      end
    end
  end
end
