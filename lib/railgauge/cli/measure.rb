# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs an experiment and prints its result, for `demo`, `run` and `compare`.
    class Measure < Command
      #: (Experiment, arguments: Array[String]) -> Integer
      def call(experiment, arguments:)
        refuse_unknown_gate
        progress = Progress.new(console)
        command = Invocation.of(arguments, System::Secrets.of(experiment))
        runner = Placement.new(options).runner_for(experiment, progress:, command:)
        console.hide_secrets_of(experiment)

        findings = measure(runner, progress)
        folder = runner.journal&.path.to_s
        Result.new(findings, console).publish(options.fetch_text("format"), folder:)
        Gate.new(findings, options, console).call(experiment, folder:)
      end

      private

      # Before anything is measured.
      #: () -> void
      def refuse_unknown_gate = Gate.fail_on(options)

      #: (Placement::runner, Progress) -> Analysis::Findings
      def measure(runner, progress)
        Analysis::Findings.of(runner.call)
      rescue SignalException
        progress.close
        show_interrupted(runner.journal)
        raise
      ensure
        progress.close
      end

      # There is no journal until the run has a folder.
      #: (Store::Journal?) -> void
      def show_interrupted(journal)
        return console.tell("\nInterrupted.") unless journal

        Result.new(Analysis::Findings.of(journal.run), console).show(options.fetch_text("format"))
        console.tell("\nInterrupted. The same command resumes #{journal.path}.")
      end
    end
  end
end
