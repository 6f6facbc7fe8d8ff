# frozen_string_literal: true

module Railgauge
  module CLI
    module Searches
      # The base of the commands that run a search, which is of one workload and starts from one variant.
      class Base < Command
        # @rbs!
        #   interface _Report
        #     def terminal: () -> String
        #     def json: () -> String
        #   end

        private

        # Of an experiment file or what `compare` takes: the chosen workload, its first metric, and one variant.
        #: (String) -> Experiment
        def load_experiment(target)
          settings = options.settings.slice("paths", "allow", "ignore", "database_latency", "rows")
          whole = Config::CommandLine.file_or_program(target, settings)
          console.hide_secrets_of(whole)
          workload = chosen_workload(whole)
          metrics = workload.primary || whole.primary_of(workload.name)
          whole.with(
            workloads: [workload.with(primary: nil)],
            primary: metrics.first(1),
            variants: [options.choose("variant", among: whole.variants).with(baseline: nil)]
          )
        end

        #: (Experiment, String) -> Search::StepRunner
        def step_runner_for(experiment, search_name)
          Search::StepRunner.new(out_folder(experiment, search_name), notify: console.notifier)
        end

        #: (_Report) -> void
        def show(report) = console.show(options.json? ? report.json : report.terminal)
      end
    end
  end
end
