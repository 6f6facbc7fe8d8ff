# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation for people: sentences, the top methods, findings and caveats.
    module Terminal
      TOP = 8 #: Integer
      MOST_CHANGES = 15 #: Integer
      WIDEST_NAME = 52 #: Integer
      PARTS = {app: "in the program's own code, with all that it calls elsewhere", self: "by their own cost"}.freeze #: Hash[Symbol, String]

      #: (Profile) -> String
      def self.profile(profile)
        wording = Wording.new(profile)
        shown = profile.costs & [*Ledger::COSTS, :retained_bytes]
        parts = PARTS.reject { |part, _| part == :self && profile.ledger.entries.values.all? { |entry| entry.app == entry.self || entry.routine.name.start_with?("(") } }
        tables = parts.flat_map { |part, title| shown.map { |cost| top(profile, part, cost) }.reject(&:empty?).then { |all| all.empty? ? [] : [["Methods #{title}:"], *all] } }
        text([wording.sentences.flat_map { |sentence| Reports::Text.wrap(sentence) }, *tables, list("Findings:", wording.findings), list("Caveats:", profile.caveats.map(&:message))])
      end

      #: (Explanation) -> String
      def self.explanation(explanation)
        costs = explanation.costs & Ledger::COSTS
        rows = explanation.changes.first(MOST_CHANGES).map do |entry|
          [label(entry.routine), *costs.map { |cost| Units.text(cost, entry[entry.routine.own ? :app : :self].fetch(cost), signed: true) }]
        end
        table = rows.empty? ? [] : Reports::Grid.new([["", *costs.map { |cost| Units::LABELS.fetch(cost) }], *rows]).lines + ["", "A method of the program counts with all that it calls elsewhere."]
        caveats = (explanation.baseline.caveats + explanation.variant.caveats).map(&:message).uniq
        text([Wording.explained(explanation).flat_map { |sentence| Reports::Text.wrap(sentence) }, table, list("Caveats:", caveats)])
      end

      #: (Profile, Symbol, Symbol) -> Array[String]
      def self.top(profile, part, cost)
        whole = profile.totals.fetch(cost)
        rows = profile.ledger.ranked(part, cost).first(TOP).select { |entry| entry[part][cost] >= whole / 200 }.map do |entry|
          calls = profile.calls[entry.routine.name]&.then { |count| "#{Reports::Numbers.digits(count)} calls" }
          [label(entry.routine).ljust(WIDEST_NAME + 2), Units.text(cost, entry[part][cost]).rjust(9), format("%.1f%%", entry[part][cost] / whole * 100).rjust(6), calls.to_s]
        end
        rows.empty? ? [] : Reports::Grid.new([["", Units::LABELS.fetch(cost), "share"], *rows]).lines
      end

      #: (Routine) -> String
      def self.label(routine) = Reports::Text.safe(routine.name).then { |text| "  #{(text.size > WIDEST_NAME) ? "…#{text[-(WIDEST_NAME - 1)..]}" : text}" }

      #: (String, Array[String]) -> Array[String]
      def self.list(title, items) = items.empty? ? [] : [title, *items.flat_map { |item| Reports::Text.wrap(item, first: "  - ", rest: "    ") }]

      #: (Array[Array[String]]) -> String
      def self.text(blocks) = "#{blocks.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")}\n"
      private_class_method :top, :label, :list, :text
    end
  end
end
