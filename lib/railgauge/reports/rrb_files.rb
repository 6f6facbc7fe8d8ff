# frozen_string_literal: true

require "json"

module Railgauge
  module Reports
    # A throughput run as result files of Rails Ruby Bench: one for each trial, with a thread for each user.
    class RrbFiles
      FORMAT = 3 #: Integer

      # @rbs!
      #   type times = {times: Array[Array[Float]]}
      #   type settings = {
      #     startup_iters: Integer, random_seed: Integer, worker_iterations: Integer, warmup_iterations: Integer?,
      #     workers: Integer, worker_processes: Integer, puma_processes: Integer?, puma_threads: Integer?,
      #     discourse_revision: String
      #   }
      #   type environment = {RUBY_VERSION: String?, RUBY_DESCRIPTION: String?, workload: String, variant: String}
      #   type result = {
      #     version: Integer, settings: settings, environment: environment,
      #     startup: times, warmup: times, requests: times
      #   }

      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      # Texts by file name.
      #: () -> Hash[String, String]
      def to_h
        results = flat_out_workloads.flat_map { |workload| results_of(workload) }
        refuse_run if results.empty?

        results.each_with_index.to_h do |result, index|
          [format("rails_ruby_bench_%010d.json", index + 1), "#{JSON.generate(result)}\n"]
        end
      end

      private

      #: () -> Array[Workload]
      def flat_out_workloads
        return [] if @run.plan.imported_from

        @run.experiment.workloads.select do |workload|
          workload.mode_traits.reads_throughput? && !workload.rate && !workload.p99_seconds
        end
      end

      #: () -> bot
      def refuse_run
        raise InputError.new(
          "this run has no finished round of flat-out throughput",
          hint: "--format rrb is for a measured run with `mode: throughput` and no `rate`"
        )
      end

      #: (Workload) -> Array[result]
      def results_of(workload)
        @run.rounds_of(workload.name).flat_map do |round|
          round.trials.map { |trial| result(workload, round, trial) }
        end
      end

      #: (Workload, Round, Trial) -> result
      def result(workload, round, trial)
        setup = @run.pilot_of(workload.name)&.setup_of(trial.variant) || Setup.new
        {
          version: FORMAT,
          settings: settings(workload, trial, setup.server),
          environment: environment(workload, trial, setup),
          startup: {times: []},
          warmup: {times: []},
          requests: {times: durations_by_user(workload, round, trial)}
        }
      end

      # process.rb's usual keys must tell the variants apart, and of those only the revision is free text.
      #: (Workload, Trial, ServerDescription?) -> settings
      def settings(workload, trial, server)
        {
          startup_iters: 0,
          random_seed: @run.experiment.seed,
          worker_iterations: trial.durations.size,
          warmup_iterations: @run.pilot_of(workload.name)&.warmup,
          workers: workload.users,
          worker_processes: 1,
          puma_processes: server&.workers,
          puma_threads: server&.threads,
          discourse_revision: "#{label(workload.name)} #{label(trial.variant)}"
        }
      end

      #: (Workload, Trial, Setup) -> environment
      def environment(workload, trial, setup)
        {
          RUBY_VERSION: setup.ruby_version,
          RUBY_DESCRIPTION: setup.ruby,
          workload: label(workload.name),
          variant: label(trial.variant)
        }
      end

      # process.rb splits at commas.
      #: (String) -> String
      def label(name) = Text.safe(name).tr(",", ";")

      # Actions are dealt to the users in turn, from the first of the warm-up on.
      #: (Workload, Round, Trial) -> Array[Array[Float]]
      def durations_by_user(workload, round, trial)
        durations = trial.durations
        indexes_by_user = durations.each_index.group_by { |index| (round.warmup + index) % workload.users }
        indexes_by_user.values.map { |indexes| indexes.map { |index| durations.fetch(index) } }
      end
    end
  end
end
