# frozen_string_literal: true

module Railgauge
  module Search
    # Writes out a bisection of commits, for people and for programs.
    class BisectionReport
      COMMIT_COLUMNS = 60 #: Integer

      # @rbs @bisection: Bisection
      # @rbs @commits: Commits

      #: (Bisection, Commits) -> void
      def initialize(bisection, commits)
        @bisection = bisection
        @commits = commits
      end

      #: () -> String
      def terminal
        heading = "Against #{Commits.abbreviate(@commits.good)}, in #{metric_label}:"
        rows = tried_commits.map { |commit| row_of(commit) }
        lines = [*Reports::Text.wrap(answer), "", heading, *Reports::Grid.new(rows).lines]
        "#{lines.join("\n")}\n"
      end

      #: () -> String
      def json
        Reports::Json.text({
          format: Reports::Json::FORMAT,
          commit: @bisection.culprit,
          outcome: @bisection.outcome,
          range: @bisection.range,
          ends: fields_of(@bisection.ends),
          confirmation: fields_of(@bisection.confirmation),
          steps: @bisection.steps.transform_values { |step| fields_of(step) },
          skipped: @bisection.skipped,
          caveats: [@bisection.unrun_change].compact.map { |caveat| caveat.to_h.slice(:code, :message) }
        })
      end

      private

      #: () -> String
      def answer
        loss = change_of(@bisection.ends)
        case @bisection.outcome
        when "found"
          "The culprit is #{@commits.describe(@bisection.culprit.to_s)}. " \
            "Against its parent, on fresh rounds, it changes #{metric_label} by #{change_of(@bisection.confirmation)}."
        when "spread"
          "No one commit accounts for the loss of #{loss}: it is spread over #{range}. " \
            "The halfway commit, #{@bisection.confirmation&.variant}, has #{change_of(@bisection.confirmation)} of it."
        when "skipped"
          "The loss of #{loss} lies in #{range}, where the commits in between could not be measured."
        else
          unrun = @bisection.unrun_change&.message
          [unrun, "There is no loss to search for: #{Reports::Sentence.new(@bisection.ends)}"].compact.join(" ")
        end
      end

      #: () -> String
      def range = @bisection.range.map { |commit| Commits.abbreviate(commit) }.join("..")

      #: () -> String
      def metric_label = Reports::Figures.label(@bisection.ends.metric)

      # Such as "+5.1% (+4.2 to +6.0%)".
      #: (Comparison?) -> String
      def change_of(comparison)
        return "" unless comparison

        figures = Reports::Figures.new(comparison)
        figures.range ? "#{figures.change} (#{figures.range})" : figures.change
      end

      # Oldest first.
      #: () -> Array[String]
      def tried_commits = @commits.all & [*@bisection.steps.keys, *@bisection.skipped.keys, @commits.bad]

      #: (String) -> Array[String]
      def row_of(commit)
        description = Reports::Text.truncate(Reports::Text.safe(@commits.describe(commit)), COMMIT_COLUMNS)
        comparison = (commit == @commits.bad) ? @bisection.ends : @bisection.steps[commit]
        return ["  #{description}", "skipped"] unless comparison

        figures = Reports::Figures.new(comparison)
        ["  #{description}", figures.change, figures.interval]
      end

      #: (Comparison?) -> json
      def fields_of(comparison) = comparison&.to_h&.slice(*Reports::Json::COMPARISON_FIELDS)
    end
  end
end
