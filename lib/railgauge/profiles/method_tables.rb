# frozen_string_literal: true

module Railgauge
  module Profiles
    # The terminal's tables of methods, each as a list of lines.
    module MethodTables
      MOST_METHODS = 8 #: Integer
      MOST_CHANGES = 15 #: Integer
      # A method is listed if it has one part in this many of a cost.
      SMALLEST_PART = 200 #: Integer
      # In columns.
      WIDEST_NAME = 52 #: Integer
      INDENT = "  " #: String
      APP_TITLE = "Methods in the program's own code, with all that it calls elsewhere:" #: String
      SELF_TITLE = "Methods by their own cost:" #: String
      CHANGES_NOTE = "A method of the program counts with all that it calls elsewhere." #: String

      # The top methods for each cost, under titles.
      #: (Profile) -> Array[Array[String]]
      def self.of_profile(profile)
        tables = titled_tables(profile, :app, APP_TITLE)
        return tables if only_own_code?(profile)

        tables + titled_tables(profile, :self, SELF_TITLE)
      end

      #: (Explanation) -> Array[String]
      def self.of_changes(explanation)
        costs = explanation.costs & Costs::MAIN
        rows = explanation.changes.first(MOST_CHANGES).map { |entry| change_row(entry, costs) }
        return [] if rows.empty?

        heading = ["", *costs.map { |cost| Units.label(cost) }]
        [*Reports::Grid.new([heading, *rows]).lines, "", CHANGES_NOTE]
      end

      # Then both kinds of table would say the same.
      #: (Profile) -> bool
      def self.only_own_code?(profile)
        profile.ledger.entries.values.all? { |entry| entry.app_costs == entry.self_costs || entry.routine.placeholder? }
      end

      #: (Profile, LedgerEntry::part, String) -> Array[Array[String]]
      def self.titled_tables(profile, part, title)
        tables = profile.ranked_costs.map { |cost| top_table(profile, part, cost) }.reject(&:empty?)
        tables.empty? ? [] : [[title], *tables]
      end

      #: (Profile, LedgerEntry::part, Symbol) -> Array[String]
      def self.top_table(profile, part, cost)
        least = profile.totals.fetch(cost) / SMALLEST_PART
        largest = profile.ledger.ranked(part, cost).first(MOST_METHODS)
        entries = largest.select { |entry| entry.amount(part, cost) >= least }
        return [] if entries.empty?

        rows = entries.map { |entry| top_row(profile, entry.routine, cost, entry.amount(part, cost)) }
        Reports::Grid.new([["", Units.label(cost), "share"], *rows]).lines
      end

      # The cells have fixed widths, so that one table lines up with the next.
      #: (Profile, Routine, Symbol, Float) -> Array[String]
      def self.top_row(profile, routine, cost, amount)
        name = Reports::Text.ljust(short_name(routine), WIDEST_NAME)
        share = format("%.1f%%", amount / profile.totals.fetch(cost) * 100)
        calls = profile.calls[routine.name]
        calls_text = calls ? "#{Reports::Numbers.digits(calls)} calls" : ""
        ["#{INDENT}#{name}", Units.text(cost, amount).rjust(9), share.rjust(6), calls_text]
      end

      #: (LedgerEntry, Array[Symbol]) -> Array[String]
      def self.change_row(entry, costs)
        changes = entry.routine.own ? entry.app_costs : entry.self_costs
        figures = costs.map { |cost| Units.text(cost, changes.fetch(cost), signed: true) }
        ["#{INDENT}#{short_name(entry.routine)}", *figures]
      end

      # The end of a long name is kept, since that has the method.
      #: (Routine) -> String
      def self.short_name(routine) = Reports::Text.truncate_start(Reports::Text.safe(routine.name), WIDEST_NAME)

      private_class_method :only_own_code?, :titled_tables, :top_table, :top_row, :change_row, :short_name
    end
  end
end
