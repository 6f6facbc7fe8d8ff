# frozen_string_literal: true

require "builder"

module Railgauge
  module Reports
    # A test case for each primary comparison, as JUnit XML, with the overall verdict for its outcome.
    # One that is inconclusive or different, and does not fail, is skipped.
    class Junit
      # One comparison, or one workload that could not be measured.
      class TestCase < Value
        defaults details: []

        attr_reader :workload #: String
        attr_reader :name #: String
        # The element that says so: "failure", "error" or "skipped". Nil if it passed.
        attr_reader :outcome #: String?
        attr_reader :message #: String
        # The lines that show how its work differs.
        attr_reader :details #: Array[String]
      end

      # @rbs @findings: Analysis::Findings
      # @rbs @gate: Analysis::Gate

      # `fail_on` has the words of --fail-on that fail a test case.
      #: (Analysis::Findings, fail_on: Array[String]) -> void
      def initialize(findings, fail_on:)
        @findings = findings
        @gate = Analysis::Gate.new(findings, fail_on:)
      end

      # Each test case starts a line of its own, so that a log can be searched for it.
      #: () -> String
      def to_s
        test_cases = comparison_cases + failure_cases
        xml = Builder::XmlMarkup.new
        xml.instruct!
        xml.text!("\n")
        xml.tag!("testsuite", **suite_attributes(test_cases)) do
          test_cases.each { |test_case| write_case(xml, test_case) }
          write_notes(xml)
          xml.text!("\n")
        end
        "#{xml.target!}\n"
      end

      private

      #: () -> Array[TestCase]
      def comparison_cases
        @findings.verdicts.flat_map do |overall|
          read = overall.primary.map { |comparison| test_case(overall.of_only(comparison), comparison.metric) }
          next read if @findings.run.failure_of(overall.workload)

          read + overall.unread.map { |metric| test_case(overall.of_unread(metric), metric) }
        end
      end

      #: (Analysis::Verdicts::Overall, String) -> TestCase
      def test_case(overall, metric)
        TestCase.new(
          workload: overall.workload, name: "#{overall.variant} against #{overall.baseline}: #{metric}",
          outcome: outcome_of(overall), message: Prose::VerdictSentence.new(@findings, overall).to_s,
          details: Prose::DifferenceList.all(@findings.run, overall.differences).flat_map(&:lines)
        )
      end

      #: () -> Array[TestCase]
      def failure_cases
        @findings.run.failures.map do |failure|
          TestCase.new(workload: failure.workload, name: "measuring", outcome: "error", message: failure.cause)
        end
      end

      #: (Analysis::Verdicts::Overall) -> String?
      def outcome_of(overall)
        return "failure" if @gate.fails?(overall)

        "skipped" if overall.unanswered? || overall.different?
      end

      #: (Array[TestCase]) -> Hash[Symbol, String | Integer | Float]
      def suite_attributes(test_cases)
        outcomes = test_cases.map(&:outcome)
        {
          name: Text.safe(@findings.run.experiment.name),
          tests: test_cases.size,
          failures: outcomes.count("failure"),
          errors: outcomes.count("error"),
          skipped: outcomes.count("skipped"),
          time: @findings.workloads.sum(0.0, &:seconds).round(1)
        }
      end

      #: (Builder::XmlMarkup) -> void
      def write_notes(xml)
        lines = Prose::WorkNotes.new(@findings).lines + Prose::FenceNotes.new(@findings.fencings).lines
        return if lines.empty?

        xml.text!("\n  ")
        xml.tag!("system-out", lines.join("\n"))
      end

      #: (Builder::XmlMarkup, TestCase) -> void
      def write_case(xml, test_case)
        outcome = test_case.outcome
        message = Text.safe(test_case.message)
        details = test_case.details.join("\n")
        xml.text!("\n  ")
        xml.tag!("testcase", classname: Text.safe(test_case.workload), name: Text.safe(test_case.name)) do
          next xml.tag!("system-out", message) unless outcome

          details.empty? ? xml.tag!(outcome, message:) : xml.tag!(outcome, details, message:)
        end
      end
    end
  end
end
