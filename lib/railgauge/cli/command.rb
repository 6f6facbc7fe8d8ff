# frozen_string_literal: true

module Railgauge
  module CLI
    # The base of the classes that carry out a command. Each has a `call`, which takes the command's arguments and
    # gives an ExitCode.
    class Command
      #: (Options, Console) -> void
      def initialize(options, console)
        @options = options
        @console = console
      end

      private

      attr_reader :options #: Options
      attr_reader :console #: Console

      # The one that --workload names, or else the first. A script with several reports has a workload for each.
      #: (Experiment) -> Workload
      def chosen_workload(experiment)
        expanded = Measuring::Kinds.expand(experiment, notify: console.notifier)
        options.choose("workload", among: expanded.workloads)
      end

      # It plays only the one that --action names, if any.
      #: (Workload) -> Workload
      def with_action(workload)
        action = options.text("action")
        return workload.with(action:) if action.nil? || workload.kind_traits.serves_http

        message = "#{workload.name} is not an app, so it has no actions to choose from"
        raise InputError.new(message, hint: "leave --action out")
      end

      # That of --out, or else one that is named for the experiment and the job.
      #: (Experiment, String) -> String
      def out_folder(experiment, job)
        options.text("out") || File.join(Store::DefaultFolder::PARENT, "#{experiment.name}-#{job}")
      end
    end
  end
end
