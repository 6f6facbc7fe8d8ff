# frozen_string_literal: true

module Railgauge
  module CLI
    # Runs an experiment and prints its result, for `demo`, `run` and `compare`.
    class Measure
      # @rbs @experiment: Experiment
      # @rbs @result: Result
      # @rbs @fail_on: String?
      # @rbs @console: Console
      # @rbs @progress: Progress
      # @rbs @runner: Runner

      #: (Experiment, out: String?, format: String, fail_on: String?, arguments: Array[String], console: Console) -> void
      def initialize(experiment, out:, format:, fail_on:, arguments:, console:)
        @experiment = experiment
        @result = Result.new(format:, console:)
        @fail_on = fail_on
        @console = console
        @progress = Progress.new(console)
        @runner = Runner.new(experiment, out:, progress: @progress, command: Invocation.of(arguments, System::Secrets.of(experiment)))
      end

      #: () -> Integer
      def call
        @console.secrets = System::Secrets.of(@experiment)
        findings = Analysis::Findings.of(measure)
        @result.publish(findings, @runner.journal&.path.to_s)
        gate(findings)
      rescue SignalException
        journal = @runner.journal
        @result.show(Analysis::Findings.of(journal.run)) if journal
        @console.tell("\nInterrupted.#{" The same command resumes #{journal.path}." if journal}")
        raise
      end

      private

      #: () -> Run
      def measure
        @runner.call
      ensure
        @progress.close
      end

      #: (Analysis::Findings) -> Integer
      def gate(findings)
        failed = findings.comparisons.select { |comparison| comparison.primary && comparison.verdict == @fail_on }
        failed.each { |each| @console.tell("Failed: #{each.variant} is #{each.verdict} than #{each.baseline} in #{each.metric} on #{each.workload}") }
        findings.run.failures.each { |failure| @console.tell("Could not measure #{failure.workload}: #{failure.cause}") }
        return Main::GATE_FAILED if failed.any?

        findings.run.failures.empty? ? Main::DONE : Main::NOT_MEASURED
      end
    end
  end
end
