# frozen_string_literal: true

require "shellwords"

module Railgauge
  module Audit
    module Formats
      # An audit's answer in a few sentences, and its lists.
      class Summary
        # The JSON has all.
        MOST_FINDINGS = 15 #: Integer

        # @rbs @result: Result

        #: (Result) -> void
        def initialize(result)
          @result = result
        end

        #: () -> String
        def title = "Audit of #{@result.workload}"

        #: () -> Array[String]
        def sentences = [answer, growth, untried, hidden, advice].compact

        # By title. None is empty.
        #: () -> Hash[String, Array[Entry]]
        def lists
          by_title = {"Fixes" => @result.fixes, "Findings" => @result.findings.first(MOST_FINDINGS)}
          by_title.reject { |_title, outcomes| outcomes.empty? }.transform_values do |outcomes|
            outcomes.map { |outcome| Entry.new(outcome, @result.diagnosis) }
          end
        end

        #: () -> Reports::Prose::FenceNotes
        def fence_notes = @result.diagnosis.profile.fence_notes

        #: () -> Array[String]
        def caveats = @result.caveats.map(&:message)

        private

        #: () -> String
        def answer
          fixes = @result.fixes
          findings = Reports::Numbers.count(@result.findings.size, "finding")
          return "No fix is proven for #{@result.workload}, which has #{findings}." if fixes.empty?

          together = @result.together
          return "One fix is proven for #{@result.workload}: it #{change_in(fixes.fetch(0))}." unless together

          proven = "#{fixes.size} fixes are proven for #{@result.workload}"
          return "#{proven}. Together, their patch #{change_in(together)}." if together.fix?

          "#{proven} one by one, but not their joint patch on the whole mix: #{together.reason}."
        end

        #: (Outcome) -> String
        def change_in(outcome)
          figures = outcome.comparison&.then { |comparison| Reports::Figures.new(comparison) }
          action = " in #{outcome.action}," if outcome.action
          "takes #{figures&.size} less time (#{figures&.size_range})#{action} for the same work"
        end

        #: () -> String?
        def growth
          actions = @result.diagnosis.growth&.map(&:action)
          return unless actions
          return "No action grows with the data." if actions.empty?

          "What grows with the data comes first: #{actions.join(", ")}."
        end

        #: () -> String?
        def untried
          count = @result.findings.count { |finding| finding.reason == Prover::OUT_OF_TIME }
          "The budget left #{count} of the patches untried. The same command goes on from there." if count.positive?
        end

        #: () -> String?
        def hidden
          count = @result.findings.size - MOST_FINDINGS
          "The JSON has #{Reports::Numbers.count(count, "smaller finding")} besides." if count.positive?
        end

        #: () -> String?
        def advice
          whole = [@result.together, *@result.fixes].compact.find(&:fix?)
          path = whole&.patch&.path&.delete_prefix("#{Dir.pwd}/")
          "Use `git apply #{Shellwords.escape(path)}` at the app's root, and then run your tests." if path
        end
      end
    end
  end
end
