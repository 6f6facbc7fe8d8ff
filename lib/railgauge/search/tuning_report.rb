# frozen_string_literal: true

module Railgauge
  module Search
    # Writes out a tuning, for people and for programs.
    class TuningReport
      ALREADY_GOOD = "Your settings are already as good as any that were tried." #: String
      PROBLEM_COLUMNS = 60 #: Integer

      # @rbs!
      #   type winner_fields = {
      #     changes: Array[String], env: Hash[String, String], dockerfile: Array[String], puma: Array[String]
      #   }

      # @rbs @tuning: Tuning
      # @rbs @recipe: Recipe?

      #: (Tuning) -> void
      def initialize(tuning)
        @tuning = tuning
        winner = tuning.winner
        @recipe = winner && Recipe.new(winner)
      end

      #: () -> String
      def terminal
        blocks = [
          Reports::Text.wrap(answer),
          file_block("Dockerfile", @recipe&.dockerfile),
          file_block("config/puma.rb", @recipe&.puma),
          entrants_block,
          caveats_block
        ]
        blocks.reject(&:empty?).map { |lines| "#{lines.join("\n")}\n" }.join("\n")
      end

      #: () -> String
      def json
        comparisons = [@tuning.confirmation, @tuning.memory].compact.uniq
        Reports::Json.text({
          format: Reports::Json::FORMAT,
          goal: @tuning.goal,
          improved: !@recipe.nil?,
          winner: winner_fields,
          comparisons: comparisons.map { |comparison| comparison.to_h.slice(*Reports::Json::COMPARISON_FIELDS) },
          candidates: @tuning.entrants.map { |entrant| entrant.to_h.compact },
          caveats: @tuning.caveats.map { |caveat| caveat.to_h.slice(:code, :message) }
        })
      end

      private

      #: () -> String
      def answer
        return ALREADY_GOOD if @tuning.changes.empty?

        best = @tuning.description
        confirmation = @tuning.confirmation
        return "No gain is confirmed: #{best} led the search, but was not tested." unless confirmation

        result = sentence_of(confirmation)
        return "Use #{best}. On fresh, long rounds, #{result}" if @recipe

        "#{why_no_winner(confirmation)} The best was #{best}, and on fresh, long rounds, #{result}"
      end

      #: (Comparison) -> String
      def sentence_of(confirmation)
        memory = @tuning.memory unless @tuning.goal == "pss"
        memory_use = Reports::Sentence.memory_use(memory) if memory
        "#{[Reports::Sentence.new(confirmation).statement, *memory_use].join(", and ")}."
      end

      #: (Comparison) -> String
      def why_no_winner(confirmation)
        case confirmation.verdict
        when "inconclusive" then "No gain is confirmed."
        when "better" then "No gain is confirmed within the memory limit."
        else ALREADY_GOOD
        end
      end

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

      #: () -> Array[String]
      def caveats_block
        return [] if @tuning.caveats.empty?

        items = @tuning.caveats.flat_map { |caveat| Reports::Text.wrap(caveat.message, first: "  - ", rest: "    ") }
        ["Caveats:", *items]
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
