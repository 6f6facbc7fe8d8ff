# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs an experiment and prints its result, for `demo`, `run` and `compare`.
    class Measure
      # @rbs @experiment: Experiment
      # @rbs @result: Result
      # @rbs @gate: Gate
      # @rbs @console: Console
      # @rbs @progress: Progress
      # @rbs @runner: Running::Runner | Executors::Dispatcher

      #: (Experiment, Hash[String, untyped], arguments: Array[String], console: Console) -> void
      def initialize(experiment, options, arguments:, console:)
        @experiment = experiment
        @result = Result.new(format: options.fetch("format"), console:)
        @gate = Gate.new(fail_on: options["fail_on"], junit: options["junit"], explain: options["explain"] == true, console:)
        @console = console
        @progress = Progress.new(console)
        command = Invocation.of(arguments, System::Secrets.of(experiment))
        @runner = Placement.new(options).runner(experiment, progress: @progress, command:)
      end

      #: () -> Integer
      def call
        @console.secrets = System::Secrets.of(@experiment)
        findings = measure
        folder = @runner.journal&.path.to_s
        @result.publish(findings, folder)
        @gate.call(findings, @experiment, folder)
      end

      private

      #: () -> Analysis::Findings
      def measure
        Analysis::Findings.of(@runner.call).tap { @progress.close }
      rescue SignalException
        @progress.close
        journal = @runner.journal
        @result.show(Analysis::Findings.of(journal.run)) if journal
        @console.tell("\nInterrupted.#{" The same command resumes #{journal.path}." if journal}")
        raise
      ensure
        @progress.close
      end
    end
  end
end
