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

      # Of the primary comparisons that fit, the one with a verdict and the largest change.
      #: (Run, workload: String?, variant: String?, notify: notify, ?experiment: Experiment?) -> void
      def initialize(run, workload:, variant:, notify:, experiment: nil)
        raise InputError, "this run was imported, so there is no program to profile" if run.plan.imported_from

        @run = run
        @experiment = experiment
        @notify = notify
        all = Analysis::Findings.of(run).comparisons.select(&:primary)
        fitting = all.select { |each| [nil, each.workload].include?(workload) && [nil, each.variant].include?(variant) }
        @comparison = fitting.max_by { |each| [each.changed? ? 1 : 0, ((each.ratio || 2.0) - 1).abs] } ||
          raise(InputError.new("the run has no such comparison", hint: all.empty? ? "it needs two variants, and a finished round" : "it has #{all.map { |each| "#{each.variant} on #{each.workload}" }.uniq.join(", ")}"))
      end

      #: (rounds: Integer, exact: bool) -> Profiles::Explanation
      def call(rounds:, exact:)
        experiment = @experiment || self.experiment
        workload = workload(experiment)
        @notify.call("Explaining #{@comparison.variant} against #{@comparison.baseline} on #{workload.name}")
        PairProfiler.new(experiment, workload, [@comparison.baseline, @comparison.variant].map { |name| variant(experiment, name) }, notify: @notify).call(rounds:, exact:)
      end

      private

      # The plan has no secrets and no arguments of commands, and then only the file has the whole experiment.
      #: () -> Experiment
      def experiment
        return @run.experiment unless JSON.generate(Store::Records.dump(@run.experiment)).include?(System::Secrets::MASK)

        source = @run.plan.source
        return Config::ExperimentFile.load(source) if source && File.file?(source)

        raise InputError.new("the run folder does not keep some values of this experiment, since they could be secrets", hint: "run it from an experiment file, and keep that in its place")
      end

      #: (Experiment) -> Workload
      def workload(experiment)
        stored = @run.experiment.workload(@comparison.workload)
        found = experiment.workload(@comparison.workload) || experiment.workloads.find { |each| each.script && each.script == stored&.script }&.with(name: stored&.name, report: stored&.report)
        raise InputError.new("the files of #{@comparison.workload} are not where they were measured", hint: "explain a run on the machine that made it") if found.nil? || !File.exist?(found.script || found.root)

        found
      end

      # At the commit that was measured, wherever its name points now.
      #: (Experiment, String) -> Variant
      def variant(experiment, name)
        found = experiment.variants.find { |each| each.name == name } or raise InputError, "the experiment file lacks the variant #{name}"
        found.with(ref: found.ref && (@run.pilot_of(@comparison.workload)&.setups&.dig(name, "revision") || found.ref))
      end
    end
  end
end
