# frozen_string_literal: true

module Railgauge
  module CLI
    # Turns a run's findings into an exit code, and into what a CI shows.
    class Gate
      # The verdicts that each value of --fail-on fails.
      FAILING = {"worse" => %w[worse], "inconclusive" => %w[worse inconclusive]}.freeze #: Hash[String, Array[String]]

      # @rbs @failing: Array[String]
      # @rbs @junit: String?
      # @rbs @explain: bool
      # @rbs @console: Console

      #: (fail_on: String?, junit: String?, explain: bool, console: Console) -> void
      def initialize(fail_on:, junit:, explain:, console:)
        @failing = FAILING.fetch(fail_on.to_s, [])
        @junit = junit
        @explain = explain
        @console = console
      end

      # The experiment is the whole one, with the values that the run does not keep.
      #: (Analysis::Findings, Experiment, String) -> Integer
      def call(findings, experiment, folder)
        primary = findings.comparisons.select(&:primary)
        summarise(Reports::Markdown.new(findings).to_s)
        @junit&.then { |file| @console.save(file, Reports::Junit.new(findings, failing: @failing | ["worse"]).to_s) }
        explain(findings.run, experiment, folder) if @explain && primary.any?(&:worse?)
        failed = primary.select { |comparison| @failing.include?(comparison.verdict) }
        tell(findings, failed, primary)
        return Main::GATE_FAILED if failed.any?

        findings.run.failures.empty? ? Main::DONE : Main::NOT_MEASURED
      end

      private

      #: (Analysis::Findings, Array[Comparison], Array[Comparison]) -> void
      def tell(findings, failed, primary)
        failed.each { |each| @console.tell("Failed: #{each.variant} is #{each.verdict} #{each.worse? ? "than" : "against"} #{each.baseline} in #{each.metric} on #{each.workload}") }
        findings.run.failures.each { |failure| @console.tell("Could not measure #{failure.workload}: #{failure.cause}") }
        open = primary.count { |comparison| !comparison.conclusive? }
        @console.tell("Passed with #{Reports::Numbers.count(open, "inconclusive comparison")}. `--fail-on inconclusive` would fail.") if @failing.any? && failed.empty? && open.positive? && (findings.complete || !findings.run.plan.shards)
      end

      #: (String) -> void
      def summarise(markdown)
        file = ENV["GITHUB_STEP_SUMMARY"].to_s
        @console.save(file, "#{markdown}\n", mode: "a") unless file.empty?
      rescue InputError => error
        @console.tell(error.message)
      end

      # The verdict stands, whatever becomes of this. It goes to stderr, so that stdout stays one document.
      #: (Run, Experiment, String) -> void
      def explain(run, experiment, folder)
        worst = Analysis::Findings.of(run).comparisons.select { |each| each.primary && each.worse? }.max_by { |each| ((each.ratio || 2.0) - 1).abs }
        explainer = ProfileRuns::Explainer.new(run, workload: worst&.workload, variant: worst&.variant, experiment:, notify: ->(text) { @console.tell(text) })
        found = explainer.call(rounds: ProfileRuns::Explainer::FEWEST_ROUNDS, exact: false)
        Profiles::Files.write(folder, Profiles::Files.explanation(found))
        text = Profiles::Terminal.explanation(found)
        @console.tell("\n#{text}")
        summarise("## The methods behind it\n\n#{text.gsub(/^/, "    ")}")
      rescue Error => error
        @console.tell("The regression could not be explained: #{error.explanation}")
      end
    end
  end
end
