# frozen_string_literal: true

module Railgauge
  module CLI
    # Makes the experiment that the arguments of `compare` stand for.
    class Compare < Command
      #: (String, Array[String]) -> Experiment
      def experiment_of(program, specs)
        return own_reports_of(program) if specs.empty? && Config::CommandLine.script?(program)
        raise InputError, "--block is for a benchmark-ips script with no SPEC" if options.given?("block")

        command_line = Config::CommandLine.new(program, specs, options.settings)
        console.tell("Using the workloads of #{command_line.own_file}") if command_line.own_file
        Staging::Revisions::RubyChoice.without_inherited(command_line.experiment)
      end

      private

      #: (String) -> Experiment
      def own_reports_of(script)
        block = options.field("block")&.integer(1, Measuring::Script::IpsReports::MOST_REPORTS)
        experiment = Config::CommandLine.experiment(script, ["default"], options.settings)
        Measuring::Script::OwnReports.new(experiment, notify: console.notifier).experiment(block:)
      end
    end
  end
end
