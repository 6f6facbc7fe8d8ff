# frozen_string_literal: true

require "builder"

module Railgauge
  module Reports
    # A test case for each primary comparison, as JUnit XML. One that is inconclusive, and does not fail, is skipped.
    class Junit
      # One comparison, or one workload that could not be measured.
      class TestCase < Value
        attr_reader :workload #: String
        attr_reader :name #: String
        # The element that says so: "failure", "error" or "skipped". Nil if it passed.
        attr_reader :outcome #: String?
        attr_reader :message #: String
      end

      # @rbs @findings: Analysis::Findings
      # @rbs @failing: Array[String]

      # `failing` has the verdicts that fail a test case.
      #: (Analysis::Findings, failing: Array[String]) -> void
      def initialize(findings, failing:)
        @findings = findings
        @failing = failing
      end

      # Each test case has a line of its own, so that a log can be searched for it.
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
        @findings.comparisons.select(&:primary).map do |comparison|
          name = "#{comparison.variant} against #{comparison.baseline}: #{comparison.metric}"
          unrun = Prose::UnrunSentence.about(@findings, comparison)
          message = [unrun, Sentence.new(comparison).to_s].compact.join(" ")
          outcome = outcome_of(comparison) || ("skipped" if unrun)
          TestCase.new(workload: comparison.workload, name:, outcome:, message:)
        end
      end

      #: () -> Array[TestCase]
      def failure_cases
        @findings.run.failures.map do |failure|
          TestCase.new(workload: failure.workload, name: "measuring", outcome: "error", message: failure.cause)
        end
      end

      #: (Comparison) -> String?
      def outcome_of(comparison)
        return "failure" if @failing.include?(comparison.verdict)

        "skipped" unless comparison.conclusive?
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
        xml.text!("\n  ")
        xml.tag!("testcase", classname: Text.safe(test_case.workload), name: Text.safe(test_case.name)) do
          outcome ? xml.tag!(outcome, message:) : xml.tag!("system-out", message)
        end
      end
    end
  end
end
