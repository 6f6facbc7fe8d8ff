# frozen_string_literal: true

require "json"

module Railgauge
  module Reports
    # A throughput run as result files of Rails Ruby Bench, version 3: one for each trial, with a thread for each user.
    class RrbFiles
      # @rbs @run: Run

      #: (Run) -> void
      def initialize(run)
        @run = run
      end

      # Texts by file name.
      #: () -> Hash[String, String]
      def to_h
        workloads = @run.experiment.workloads.select { |workload| workload.mode == "throughput" && !workload.rate && !@run.plan.imported_from }
        results = workloads.flat_map { |workload| @run.rounds_of(workload.name).flat_map { |round| round.trials.map { |trial| result(workload, round, trial) } } }
        raise InputError.new("this run has no finished round of flat-out throughput", hint: "--format rrb is for a measured run with `mode: throughput` and no `rate`") if results.empty?

        results.each_with_index.to_h { |result, index| [format("rails_ruby_bench_%010d.json", index + 1), "#{JSON.generate(result)}\n"] }
      end

      private

      # process.rb's usual keys must tell the variants apart, and of those only the revision is free text. It splits at commas.
      #: (Workload, Round, Trial) -> Hash[String, untyped]
      def result(workload, round, trial)
        pilot = @run.pilot_of(workload.name)
        setup = pilot&.setups&.[](trial.variant) || {}
        names = [workload.name, trial.variant].map { |name| Text.safe(name).tr(",", ";") }
        settings = {
          startup_iters: 0, random_seed: @run.experiment.seed, worker_iterations: trial.durations.size, warmup_iterations: pilot&.warmup, workers: workload.users,
          worker_processes: 1, puma_processes: setup.dig("server", "workers"), puma_threads: setup.dig("server", "threads"), discourse_revision: names.join(" ")
        }
        environment = {"RUBY_VERSION" => setup["ruby_version"], "RUBY_DESCRIPTION" => setup["ruby"], "workload" => names.first, "variant" => names.last}
        {"version" => 3, "settings" => settings, "environment" => environment, "startup" => {times: []}, "warmup" => {times: []}, "requests" => {times: threads(workload, round, trial)}}
      end

      # Actions are dealt to the users in turn, from the first of the warm-up on.
      #: (Workload, Round, Trial) -> Array[Array[Float]]
      def threads(workload, round, trial)
        trial.durations.each_with_index.group_by { |_, index| (round.warmup + index) % workload.users }.values.map { |pairs| pairs.map(&:first) }
      end
    end
  end
end
