# frozen_string_literal: true

require "json"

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
        experiment = @experiment || whole_experiment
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

      # The plan has no secrets and no arguments of commands, and then only the file has the whole experiment.
      #: () -> Experiment
      def whole_experiment
        return @run.experiment unless masked?(@run.experiment)

        source = @run.plan.source
        return Config::ExperimentFile.load(source) if source && File.file?(source)

        raise InputError.new(
          "the run folder does not keep some values of this experiment, since they could be secrets",
          hint: "run it from an experiment file, and keep that in its place"
        )
      end

      #: (Experiment) -> bool
      def masked?(experiment) = JSON.generate(Store::Records.dump(experiment)).include?(System::Secrets::MASK)

      #: (Experiment) -> Workload
      def measured_workload(experiment)
        workload = loaded_app(experiment) || experiment.workload(@comparison.workload) || report_of_script(experiment)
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

      # A run may have put an app under a load that the file does not name.
      #: (Experiment) -> Workload?
      def loaded_app(experiment)
        stored = @run.experiment.workload(@comparison.workload)
        return unless stored&.concurrent?

        written = experiment.workload(stored.load_of || stored.name)
        return if written.nil? || written.concurrent?

        Running::LoadChoice.concurrent(written).with(**stored.to_h.slice(:name, :users, :primary, :load_of))
      end

      # A run has a workload for each report of a benchmark-ips script, where the file has one for the whole script.
      #: (Experiment) -> Workload?
      def report_of_script(experiment)
        stored = @run.experiment.workload(@comparison.workload)
        return unless stored&.script

        whole_script = experiment.workloads.find { |workload| workload.script == stored.script }
        whole_script&.with(name: stored.name, report: stored.report)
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
