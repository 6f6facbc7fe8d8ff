# frozen_string_literal: true

module Railgauge
  module Search
    # Finds the commit that made a workload worse, by making a variant of each commit and narrowing those down.
    class Bisect
      # @rbs @experiment: Experiment
      # @rbs @commits: Array[String]
      # @rbs @of_ruby: bool
      # @rbs @step_runner: StepRunner
      # @rbs @notify: notify

      # The experiment has one workload with one primary metric, and one variant.
      # The commits are the app's or, if `of_ruby`, those of that variant's build of Ruby.
      #: (Experiment, Array[String], of_ruby: bool, step_runner: StepRunner, notify: notify) -> void
      def initialize(experiment, commits, of_ruby:, step_runner:, notify:)
        @experiment = experiment
        @commits = commits
        @of_ruby = of_ruby
        @step_runner = step_runner
        @notify = notify
      end

      #: () -> Bisection
      def call
        ruby_from = ruby_file
        variants = @commits.to_h { |commit| [commit, variant_at(commit).with(ruby_from:)] }
        bisection = narrow(@experiment, variants)
        return bisection if bisection.ends_result.overall.loss?

        weighed_under_load(bisection, variants)
      end

      private

      #: (Experiment, Hash[String, Variant]) -> Bisection
      def narrow(experiment, variants)
        Narrowing.new(experiment, variants, step_runner: @step_runner, notify: @notify).call
      end

      # Where the run of the ends calls for concurrent load, "no loss" stands only if it holds there too.
      #: (Bisection, Hash[String, Variant]) -> Bisection
      def weighed_under_load(sequential, variants)
        choice = Running::LoadChoice.new(@experiment.with(variants: variants.values))
        need = choice.open_to_load.filter_map { |name| Analysis::Load::Need.of(sequential.ends_result.run, name) }.first
        return sequential unless need

        @notify.call(need.note)
        loaded = narrow(Running::UnderLoad.new(@experiment).alone(need.workload), variants)
        overturned = sequential.outcome == "no_loss" && loaded.outcome != "no_loss"
        (overturned || loaded.ends_result.overall.loss?) ? loaded : sequential
      rescue MeasureError => error
        failed_under_load(sequential, error)
      end

      #: (Bisection, MeasureError) -> Bisection
      def failed_under_load(sequential, error)
        cause = System::Masking::Known.scrub(error.message)
        message = "It could not be measured under load: #{cause}. Mend that, or give the workload `mode: latency`."
        caveat = Caveat.new(code: "needs_concurrency", message:, undermines: true, clause: "the app failed under load")
        ends_result = sequential.ends_result.with_caveat(caveat)
        sequential.with(ends_result:, outcome: Narrowing::WITHOUT_SEARCH.fetch(ends_result.verdict))
      end

      # If the ends ask for different Rubies, every commit runs on its own. A step between two commits that agree
      # would otherwise measure another Ruby than the ends did.
      #: () -> String?
      def ruby_file
        ends = [@commits.fetch(0), @commits.fetch(-1)].map { |commit| variant_at(commit) }
        @step_runner.settled(@experiment.workloads.fetch(0), ends).fetch(0).ruby_from
      end

      #: (String) -> Variant
      def variant_at(commit)
        variant = @experiment.baseline.with(name: Commits.abbreviate(commit))
        return variant.with(ref: commit) unless @of_ruby

        variant.with(build: variant.build&.with(ref: commit))
      end
    end
  end
end
