# frozen_string_literal: true

module Railgauge
  module Search
    # Writes out a tuning, for people and for programs.
    class TuningReport
      ALREADY_GOOD = "Your settings are already as good as any that were tried." #: String
      # By the overall verdict of the last test.
      WHY_NO_WINNER = {
        "worse" => ALREADY_GOOD,
        "equivalent" => ALREADY_GOOD,
        "mixed" => "No settings are advised, because a guard is worse.",
        "different" => "No settings are advised, because they change what the program does.",
        "inconclusive" => "No gain is confirmed.",
        "better" => "No gain is confirmed within the memory limit."
      }.freeze #: Hash[String, String]
      PROBLEM_COLUMNS = 60 #: Integer

      # @rbs!
      #   type winner_fields = {
      #     changes: Array[String], env: Hash[String, String], dockerfile: Array[String], puma: Array[String]
      #   }

      # @rbs @tuning: Tuning
      # @rbs @recipe: Recipe?
      # @rbs @footnotes: Footnotes

      #: (Tuning) -> void
      def initialize(tuning)
        @tuning = tuning
        winner = tuning.winner
        @recipe = winner && Recipe.new(winner, baseline: tuning.baseline)
        @footnotes = Footnotes.new([tuning.findings].compact, caveats: tuning.caveats)
      end

      #: () -> String
      def terminal
        blocks = [
          [answer, *ruled_out].flat_map { |sentence| Reports::Text.wrap(sentence) },
          file_block("Dockerfile", @recipe&.dockerfile),
          file_block("config/puma.rb", @recipe&.puma),
          @footnotes.work_lines,
          entrants_block,
          @footnotes.fence_lines,
          @footnotes.caveat_lines
        ]
        Reports::Text.paragraphs(blocks)
      end

      #: () -> String
      def json
        comparisons = [@tuning.confirmation, @tuning.memory].compact.uniq
        Reports::Json.text({
          format: Reports::Json::FORMAT,
          goal: @tuning.goal,
          improved: !@recipe.nil?,
          verdict: @tuning.result&.verdict,
          reasons: @tuning.result&.overall&.reasons.to_a,
          winner: winner_fields,
          comparisons: comparisons.map { |comparison| Reports::Json.comparison(comparison) },
          candidates: @tuning.entrants.map { |entrant| entrant.to_h.compact },
          **@footnotes.json_fields
        })
      end

      private

      #: () -> String
      def answer
        return without_changes if @tuning.changes.empty?

        best = @tuning.description
        result = @tuning.result
        return "No gain is confirmed: #{best} led the search, but was not tested." unless result
        return "Use #{best}. On fresh, long rounds, #{result.sentence}" if @recipe

        "#{WHY_NO_WINNER.fetch(result.verdict)} The best was #{best}, and on fresh, long rounds, #{result.sentence}"
      end

      #: () -> String
      def without_changes
        return "No gain is confirmed: no setting could be tried." if @tuning.entrants.all? { |one| one.rounds.zero? }

        @tuning.ruled_out.any? ? "No gain is confirmed." : ALREADY_GOOD
      end

      #: () -> Array[String]
      def ruled_out = @tuning.ruled_out.map { |entrant| "#{entrant.name} was ahead, but is out: #{entrant.problem}." }

      #: (String, Array[String]?) -> Array[String]
      def file_block(name, lines)
        return [] if lines.nil? || lines.empty?

        ["#{name}:", *lines.map { |line| "  #{Reports::Text.safe(line)}" }]
      end

      #: () -> Array[String]
      def entrants_block
        return [] if @tuning.entrants.empty?

        header = ["", @tuning.goal, "PSS", "rounds"]
        rows = @tuning.entrants.map { |entrant| row_of(entrant) }
        table = Reports::Grid.new([header, *rows], left: [4])
        ["The search, each against the best before it. These are rough, and no result:", *table.lines]
      end

      #: (Entrant) -> Array[String]
      def row_of(entrant)
        ratio = entrant.ratio
        pss = entrant.pss
        [
          "  #{entrant.name}",
          ratio ? "#{Reports::Numbers.change(ratio)}%" : "",
          pss ? Reports::Numbers.quantity(pss, "B") : "",
          entrant.rounds.to_s,
          Reports::Text.truncate(Reports::Text.safe(entrant.problem.to_s), PROBLEM_COLUMNS)
        ]
      end

      #: () -> winner_fields?
      def winner_fields
        recipe = @recipe
        return unless recipe

        {changes: @tuning.changes, env: recipe.env, dockerfile: recipe.dockerfile, puma: recipe.puma}
      end
    end
  end
end
