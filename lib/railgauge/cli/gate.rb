# frozen_string_literal: true

module Railgauge
  module CLI
    # Turns the decision of Analysis::Gate into an exit code, and into what a CI shows.
    class Gate
      # @rbs @findings: Analysis::Findings
      # @rbs @decision: Analysis::Gate
      # @rbs @options: Options
      # @rbs @console: Console

      # The words of --fail-on, which may be a list and may be repeated.
      #: (Options) -> Array[String]
      def self.fail_on(options)
        options.texts("fail_on").flat_map do |list|
          words = list.empty? ? [list] : list.split(",", -1)
          fields = words.map { |word| Config::Field.of(word.strip, "--fail-on", label: "verdict") }
          fields.map { |field| field.choice(Analysis::Gate::FAILING.keys) }
        end
      end

      #: (Analysis::Findings, Options, Console) -> void
      def initialize(findings, options, console)
        @findings = findings
        @decision = Analysis::Gate.new(findings, fail_on: Gate.fail_on(options))
        @options = options
        @console = console
      end

      # The experiment is the whole one, with the values that the run does not keep.
      #: (Experiment, folder: String) -> Integer
      def call(experiment, folder:)
        add_to_step_summary(Reports::Markdown.new(@findings).to_s)
        save_junit
        explain_regression(experiment, folder) if @options.given?("explain")
        tell_outcome
        exit_code
      end

      private

      #: () -> Integer
      def exit_code
        return ExitCode::GATE_FAILED unless @decision.passed?

        @findings.run.failures_of_written.empty? ? ExitCode::DONE : ExitCode::NOT_MEASURED
      end

      #: () -> void
      def tell_outcome
        @decision.failures.each { |overall| @console.tell("Failed: #{describe(overall)}") }
        @findings.run.failures.each do |failure|
          @console.tell("Could not measure #{failure.workload}: #{failure.cause}")
        end
        @decision.unchecked_workloads.each do |workload|
          @console.tell("The work of #{workload} was not checked, so `--fail-on different` could not fail there.")
        end
        @decision.passed_with_doubt.map(&:verdict).tally.each { |verdict, count| tell_doubt(verdict, count) }
      end

      #: (String, Integer) -> void
      def tell_doubt(verdict, count)
        word, _verdicts = Analysis::Gate::FAILING.find { |_, verdicts| verdicts.include?(verdict) }
        comparisons = Reports::Numbers.count(count, "#{verdict} comparison")
        @console.tell("Passed with #{comparisons}. `--fail-on #{word}` would fail.")
      end

      #: (Analysis::Verdicts::Overall) -> String
      def describe(overall)
        preposition = %w[worse different].include?(overall.verdict) ? "than" : "against"
        subject = "#{overall.variant} is #{overall.verdict} #{preposition} #{overall.baseline}"
        deciding = overall.primary.select { |comparison| comparison.verdict == overall.verdict }
        if deciding.any? && overall.differences.empty?
          "#{subject} in #{deciding.map(&:metric).join(" and ")} on #{overall.workload}"
        else
          "#{subject} on #{overall.workload}: #{overall.reasons.join(", ")}"
        end
      end

      # In JUnit a regression is a failure even without --fail-on.
      #: () -> void
      def save_junit
        file = @options.text("junit")
        return unless file

        junit = Reports::Junit.new(@findings, fail_on: Gate.fail_on(@options) | ["worse"])
        @console.save(file, junit.to_s)
      end

      #: (String) -> void
      def add_to_step_summary(markdown)
        file = ENV["GITHUB_STEP_SUMMARY"].to_s
        @console.save(file, "#{markdown}\n", mode: "a") unless file.empty?
      rescue InputError => error
        @console.tell(error.message)
      end

      # The verdict stands, whatever becomes of this.
      #: (Experiment, String) -> void
      def explain_regression(experiment, folder)
        worst = @decision.worst_regression
        return unless worst

        explainer = ProfileRuns::Explainer.new(
          @findings.run, workload: worst.workload, variant: worst.variant, experiment:, notify: @console.notifier
        )
        publish_explanation(explainer.call(rounds: ProfileRuns::Explainer::FEWEST_ROUNDS, exact: false), folder)
      rescue Error => error
        @console.tell("The regression could not be explained: #{error.explanation}")
      end

      # It goes to stderr, so that stdout stays one document.
      #: (Profiles::Explanation, String) -> void
      def publish_explanation(explanation, folder)
        Profiles::Files.write(folder, Profiles::Files.explanation(explanation))
        text = Profiles::Terminal.explanation(explanation)
        @console.tell("\n#{text}")
        add_to_step_summary("## The methods behind it\n\n#{Reports::MarkdownSyntax.block(text.lines(chomp: true))}")
      end
    end
  end
end
