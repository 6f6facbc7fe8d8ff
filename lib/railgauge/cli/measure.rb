# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs an experiment and prints its result, for `demo`, `run` and `compare`.
    class Measure < Command
      #: (Experiment, arguments: Array[String]) -> Integer
      def call(written, arguments:)
        refuse_unknown_gate
        experiment = on_given_server(written)
        progress = Progress.new(console)
        command = Invocation.of(arguments, System::Secrets.of(experiment))
        runner = Placement.new(options).runner_for(experiment, progress:, command:)
        console.hide_secrets_of(experiment)

        findings = measure(runner, progress)
        folder = runner.journal&.path.to_s
        publish_with(Result.new(findings, console), folder) do
          Gate.new(findings, options, console).call(experiment, folder:)
        end
      end

      private

      # The result comes as soon as it can. A comment has to wait for the gate, which finds the methods behind a loss.
      #: (Result, String) { () -> Integer } -> Integer
      def publish_with(result, folder)
        format = options.fetch_text("format")
        waits = format == Result::COMMENT
        result.publish(format, folder:) unless waits
        begin
          yield
        ensure
          result.publish(format, folder:) if waits
        end
      end

      #: (Experiment) -> Experiment
      def on_given_server(experiment)
        url = options.text("database_server")
        return experiment unless url

        Datastores::OtherServer.new(url, at: Location.new(file: "--database-server")).adopt(experiment)
      end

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

        Result.new(Analysis::Findings.of(journal.run), console).show(options.fetch_text("format"), folder: journal.path)
        console.tell("\nInterrupted. The same command resumes #{journal.path}.")
      end
    end
  end
end
