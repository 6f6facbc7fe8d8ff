# frozen_string_literal: true

require "cgi/escape"

module Railgauge
  module Reports
    # A test case for each primary comparison, as JUnit XML. One that is inconclusive, and does not fail, is skipped.
    class Junit
      # @rbs @findings: Analysis::Findings
      # @rbs @failing: Array[String]

      #: (Analysis::Findings, failing: Array[String]) -> void
      def initialize(findings, failing:)
        @findings = findings
        @failing = failing
      end

      #: () -> String
      def to_s
        cases = @findings.comparisons.select(&:primary).map { |each| [each.workload, "#{each.variant} against #{each.baseline}: #{each.metric}", outcome(each), Sentence.new(each).to_s] }
        cases += @findings.run.failures.map { |failure| [failure.workload, "measuring", "error", failure.cause] }
        counts = {"failures" => "failure", "errors" => "error", "skipped" => "skipped"}.map { |name, tag| %(#{name}="#{cases.count { |row| row[2] == tag }}") }
        head = %(<testsuite name="#{text(@findings.run.experiment.name)}" tests="#{cases.size}" #{counts.join(" ")} time="#{@findings.workloads.sum(0.0, &:seconds).round(1)}">)
        "#{['<?xml version="1.0" encoding="UTF-8"?>', head, *cases.map { |row| element(row) }, "</testsuite>"].join("\n")}\n"
      end

      private

      #: (Comparison) -> String?
      def outcome(comparison) = @failing.include?(comparison.verdict) ? "failure" : ("skipped" unless comparison.conclusive?)

      #: (Array[String?]) -> String
      def element(row)
        workload, name, tag, message = row.map { |cell| cell && text(cell) }
        %(  <testcase classname="#{workload}" name="#{name}">#{tag ? %(<#{tag} message="#{message}"/>) : "<system-out>#{message}</system-out>"}</testcase>)
      end

      #: (String) -> String
      def text(words) = CGI.escapeHTML(Text.safe(words).delete("\uFFFE\uFFFF"))
    end
  end
end
