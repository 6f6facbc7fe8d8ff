# frozen_string_literal: true

module Railgauge
  module Search
    # A bisection for people and for programs.
    class BisectionReport
      # @rbs @found: Bisection
      # @rbs @commits: Commits

      #: (Bisection, Commits) -> void
      def initialize(found, commits)
        @found = found
        @commits = commits
      end

      #: () -> String
      def terminal
        rows = (@commits.all & [*@found.steps.keys, *@found.skipped.keys, @commits.all.last]).map do |commit|
          step = (commit == @commits.all.last) ? @found.ends : @found.steps[commit]
          ["  #{Reports::Text.safe(@commits.describe(commit))[0, 60]}", *(step ? Reports::Figures.new(step).then { |figures| [figures.change, figures.interval] } : ["skipped"])]
        end
        "#{[*Reports::Text.wrap(answer), "", "Against #{short(@commits.all.fetch(0))}, in #{Reports::Figures.label(@found.ends.metric)}:", *Reports::Grid.new(rows).lines].join("\n")}\n"
      end

      #: () -> String
      def json
        fields = ->(comparison) { comparison&.to_h&.slice(*Reports::Json::COMPARISON_FIELDS) }
        report = {
          format: Reports::Json::FORMAT, commit: @found.commit, outcome: @found.outcome, range: @found.range, ends: fields.call(@found.ends),
          confirmation: fields.call(@found.confirmation), steps: @found.steps.transform_values(&fields), skipped: @found.skipped
        }
        Reports::Json.text(report)
      end

      private

      #: (String) -> String
      def short(commit) = commit[0, 10].to_s

      #: (Comparison?) -> String
      def change(comparison) = comparison ? Reports::Figures.new(comparison).then { |figures| "#{figures.change}#{figures.range&.then { |range| " (#{range})" }}" } : ""

      #: () -> String
      def answer
        range = @found.range.map { |commit| short(commit) }.join("..")
        case @found.outcome
        when "found" then "The culprit is #{@commits.describe(@found.commit.to_s)}. Against its parent, on fresh rounds, it changes #{Reports::Figures.label(@found.ends.metric)} by #{change(@found.confirmation)}."
        when "spread" then "No one commit accounts for the loss of #{change(@found.ends)}: it is spread over #{range}. The halfway commit, #{@found.confirmation&.variant}, has #{change(@found.confirmation)} of it."
        when "skipped" then "The loss of #{change(@found.ends)} lies in #{range}, where the commits in between could not be measured."
        else "There is no loss to search for: #{Reports::Sentence.new(@found.ends)}"
        end
      end
    end
  end
end
