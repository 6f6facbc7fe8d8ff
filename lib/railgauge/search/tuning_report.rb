# frozen_string_literal: true

module Railgauge
  module Search
    # A tuning for people and for programs.
    class TuningReport
      # @rbs @tuning: Tuning
      # @rbs @recipe: Recipe?

      #: (Tuning) -> void
      def initialize(tuning)
        @tuning = tuning
        @recipe = tuning.winner&.then { |winner| Recipe.new(winner) }
      end

      #: () -> String
      def terminal
        files = {"Dockerfile" => @recipe&.dockerfile.to_a, "config/puma.rb" => @recipe&.puma.to_a}.reject { |_, lines| lines.empty? }
        caveats = @tuning.caveats.flat_map { |caveat| Reports::Text.wrap(caveat.message, first: "  - ", rest: "    ") }
        blocks = [Reports::Text.wrap(answer), *files.map { |name, lines| ["#{name}:", *lines.map { |line| "  #{Reports::Text.safe(line)}" }] }, entrants, caveats.empty? ? [] : ["Caveats:", *caveats]]
        "#{blocks.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")}\n"
      end

      #: () -> String
      def json
        recipe = @recipe
        report = {
          format: Reports::Json::FORMAT, goal: @tuning.goal, improved: !recipe.nil?, winner: recipe && {changes: @tuning.changes, env: recipe.env, dockerfile: recipe.dockerfile, puma: recipe.puma},
          comparisons: [@tuning.confirmation, @tuning.memory].compact.uniq.map { |each| each.to_h.slice(*Reports::Json::COMPARISON_FIELDS) },
          candidates: @tuning.entrants.map { |entrant| entrant.to_h.compact }, caveats: @tuning.caveats.map { |caveat| caveat.to_h.slice(:code, :message) }
        }
        Reports::Json.text(report)
      end

      private

      #: () -> String
      def answer
        tried = @tuning.changes.join(" with ")
        test = @tuning.confirmation&.then { |comparison| Reports::Sentence.new(comparison, memory: (@tuning.memory unless @tuning.goal == "pss")).to_s }
        return "Use #{tried}. On fresh, long rounds, #{test}" if @recipe
        return "Your settings are already as good as any that were tried." if @tuning.changes.empty?
        return "No gain is confirmed: #{tried} led the search, but was not tested." unless test

        lead = {"inconclusive" => "No gain is confirmed.", "better" => "No gain is confirmed within the memory limit."}.fetch(@tuning.confirmation&.verdict.to_s, "Your settings are already as good as any that were tried.")
        "#{lead} The best was #{tried}, and on fresh, long rounds, #{test}"
      end

      #: () -> Array[String]
      def entrants
        rows = @tuning.entrants.map do |each|
          ["  #{each.name}", each.ratio&.then { |ratio| "#{Reports::Numbers.change(ratio)}%" }.to_s, each.pss&.then { |bytes| Reports::Numbers.quantity(bytes, "B") }.to_s, each.rounds.to_s, Reports::Text.safe(each.problem.to_s)[0, 60].to_s]
        end
        rows.empty? ? [] : ["The search, each against the best before it. These are rough, and no result:", *Reports::Grid.new([["", @tuning.goal, "PSS", "rounds"], *rows], left: [4]).lines]
      end
    end
  end
end
