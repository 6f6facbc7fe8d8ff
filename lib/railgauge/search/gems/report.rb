# frozen_string_literal: true

module Railgauge
  module Search
    module Gems
      # Writes out what a search among gems has found, for people and for programs.
      class Report
        # @rbs @blame: Blame
        # @rbs @footnotes: Footnotes

        #: (Blame) -> void
        def initialize(blame)
          @blame = blame
          # That the gems differ is the very question.
          caveats = blame.results.flat_map(&:caveats).reject { |caveat| caveat.code == "bundles_differ" }
          @footnotes = Footnotes.new(blame.results.map(&:findings), caveats: caveats.uniq(&:message))
        end

        #: () -> String
        def terminal
          Reports::Text.paragraphs([
            sentences.flat_map { |sentence| Reports::Text.wrap(sentence) }, table, @footnotes.work_lines,
            Reports::Text.list("Skipped:", @blame.skipped.map { |step, reason| "#{step}: #{reason.lines.first}" }),
            @footnotes.fence_lines, @footnotes.caveat_lines
          ])
        end

        #: () -> String
        def json
          Reports::Json.text({
            format: Reports::Json::FORMAT,
            gems: @blame.gems.map { |name| fields_of(name) },
            outcome: @blame.outcome,
            verdict: @blame.ends.verdict,
            reasons: @blame.ends.overall.reasons,
            code: @blame.commit,
            metric: loss&.metric&.name,
            action: loss&.action,
            ends: Reports::Json.comparison(loss&.whole),
            confirmation: Reports::Json.comparison(confirmation),
            steps: steps.transform_values { |step| Reports::Json.comparison(step) },
            skipped: @blame.skipped,
            **@footnotes.json_fields
          })
        end

        private

        #: () -> Loss?
        def loss = Loss.of(@blame.ends)

        #: () -> Comparison?
        def confirmation
          result = @blame.confirmation
          loss&.comparison_in(result.run) if result
        end

        #: () -> Hash[String, Comparison]
        def steps = @blame.passes.flat_map { |pass| pass.steps.to_a }.to_h

        #: () -> Array[String]
        def sentences
          all = Reports::Numbers.count(@blame.upgrade.names.size, "changed gem")
          of_ends = "With #{all} and the code of #{Commits.abbreviate(@blame.commit)}, #{@blame.ends.sentence}"
          [answer, of_ends, @blame.whole&.sentence].compact
        end

        #: () -> String
        def answer
          case @blame.outcome
          when "found" then "The loss comes with #{Names.of(@blame.suspects)}. #{alone}"
          when "spread" then "No few gems account for the loss. #{alone}"
          when "code" then "The gems carry no loss, but the commits do. Search those, without --gems."
          when "no_loss" then "The gems carry no loss."
          when "different" then "The new gems do different work. If that is meant, give `--ignore` for it."
          else "The search is inconclusive. #{alone} #{BisectionReport::MORE_ROUNDS}"
          end
        end

        #: () -> String?
        def alone
          comparison = confirmation
          return unless comparison

          figures = Reports::Figures.new(comparison)
          moved = Names.of(@blame.upgrade.completed(@blame.suspects))
          work = ", and does different work" if @blame.confirmation&.overall&.differences&.any?
          "On fresh rounds, moving only #{moved} changes #{loss&.label} by #{figures.change_with_range}#{work}."
        end

        #: (String) -> Hash[Symbol, String | bool | nil]
        def fields_of(name)
          from, to = [@blame.upgrade.before, @blame.upgrade.after].map { |lock| lock.gems[name]&.label }
          {name:, from:, to:, companion: !@blame.suspects.include?(name)}
        end

        #: () -> Array[String]
        def table
          rows = @blame.gems.map do |name|
            fields = fields_of(name)
            versions = fields.values_at(:from, :to).map { |version| (version || "none").to_s }
            cells = ["  #{name}", *versions, fields[:companion] ? "must move with it" : ""]
            cells.map { |cell| Reports::Text.safe(cell) }
          end
          rows.empty? ? [] : Reports::Grid.new([["  gem", "from", "to"], *rows], left: [1, 2, 3]).lines
        end
      end
    end
  end
end
