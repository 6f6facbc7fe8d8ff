# frozen_string_literal: true

module Railgauge
  module Search
    # Writes out a bisection of commits, for people and for programs.
    class BisectionReport
      COMMIT_COLUMNS = 60 #: Integer
      MORE_ROUNDS = "Raise `rounds` in the experiment file, or search on a quieter machine." #: String

      # @rbs @bisection: Bisection
      # @rbs @commits: Commits
      # @rbs @footnotes: Footnotes

      #: (Bisection, Commits) -> void
      def initialize(bisection, commits)
        @bisection = bisection
        @commits = commits
        @footnotes = Footnotes.new(bisection.results.map(&:findings), caveats: bisection.caveats)
      end

      #: () -> String
      def terminal
        blocks = [
          answer.flat_map { |sentence| Reports::Text.wrap(sentence) }, @footnotes.work_lines, table, skipped_lines,
          @footnotes.fence_lines, @footnotes.caveat_lines
        ]
        Reports::Text.paragraphs(blocks)
      end

      #: () -> String
      def json
        Reports::Json.text({
          format: Reports::Json::FORMAT,
          commit: @bisection.culprit,
          outcome: @bisection.outcome,
          verdict: ends_result.verdict,
          reasons: ends_result.overall.reasons,
          metric: @bisection.loss.metric.name,
          action: @bisection.loss.action,
          range: @bisection.range,
          ends: Reports::Json.comparison(@bisection.ends),
          confirmation: Reports::Json.comparison(@bisection.confirmation),
          steps: @bisection.steps.transform_values { |step| Reports::Json.comparison(step) },
          skipped: @bisection.skipped,
          **@footnotes.json_fields
        })
      end

      private

      #: () -> StepResult
      def ends_result = @bisection.ends_result

      #: () -> Array[String]
      def answer
        return without_search unless ends_result.overall.loss?

        [after_search, "Over the whole range, #{ends_result.sentence}"]
      end

      #: () -> Array[String]
      def without_search
        case @bisection.outcome
        when "different"
          ["The ends do different work, so their figures do not say whether there is a loss: #{ends_result.sentence}",
            "If that difference is meant, give the workload an `ignore` for it, and search again."]
        when "inconclusive"
          advice = MORE_ROUNDS if ends_result.overall.doubts.empty?
          ["The ends are inconclusive, so nothing was searched: #{ends_result.sentence}", advice].compact
        else ["There is no loss to search for: #{ends_result.sentence}"]
        end
      end

      #: () -> String
      def after_search
        loss = change_of(@bisection.ends)
        suspect = @bisection.confirmation&.variant
        share = change_of(@bisection.confirmation)
        case @bisection.outcome
        when "found"
          "The culprit is #{@commits.describe(@bisection.culprit.to_s)}. " \
            "Against its parent, on fresh rounds, it changes #{metric_label} by #{share}#{objections}."
        when "spread"
          "No one commit accounts for the loss of #{loss}: it is spread over #{range}. " \
            "The halfway commit, #{suspect}, has #{share} of it."
        when "skipped"
          "The loss of #{loss} lies in #{range}, where the commits in between could not be measured or trusted."
        else
          "The search is inconclusive: the loss of #{loss} lies in #{range}, but the last suspect, #{suspect}, " \
            "was not confirmed, at #{share}#{objections}. #{next_step}"
        end
      end

      # What else the last suspect's own test has to say.
      #: () -> String
      def objections
        result = @bisection.confirmation_result
        return "" unless result

        work = "it does different work" if result.overall.differences.any?
        clauses = [*work, *result.overall.caveats.filter_map(&:clause).uniq]
        clauses.empty? ? "" : ", but #{clauses.join(", and ")}"
      end

      #: () -> String
      def next_step
        return MORE_ROUNDS if @bisection.shaky_results.empty?

        "Other work or a doubt in some steps may have led it astray, so try a narrower range."
      end

      #: () -> Array[String]
      def table
        rows = tried_commits.map { |commit| row_of(commit) }
        heading = "Against #{Commits.abbreviate(@commits.good)}, in #{metric_label}:"
        [*Reports::Text.wrap(heading), *Reports::Grid.new(rows).lines]
      end

      #: () -> Array[String]
      def skipped_lines
        reasons = @bisection.skipped.map { |commit, reason| "#{Commits.abbreviate(commit)}: #{reason.lines.first}" }
        Reports::Text.list("Skipped:", reasons)
      end

      #: () -> String
      def range = @bisection.range.map { |commit| Commits.abbreviate(commit) }.join("..")

      #: () -> String
      def metric_label = @bisection.loss.label

      # Such as "+5.1% (+4.2 to +6.0%)".
      #: (Comparison?) -> String
      def change_of(comparison) = comparison ? Reports::Figures.new(comparison).change_with_range : ""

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
    end
  end
end
