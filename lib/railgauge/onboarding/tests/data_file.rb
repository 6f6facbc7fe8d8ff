# frozen_string_literal: true

require "json"
require "time"
require "yaml"

module Railgauge
  module Onboarding
    module Tests
      # The rows that the chosen requests stood on, as probe/test_rows/loader.rb reads them.
      class DataFile
        PATH = "railgauge/test_rows.yml" #: String
        INTRODUCTION = <<~TEXT #: String
          # The rows that your tests stood on. Railgauge adds them to its own copy of the database, with new ids.
          # Each simulated user gets its own `accounts`, with all their rows. Times move on from `recorded_at`.
          # {row: LABEL} is the id of another row. {generated: LENGTH} takes the place of a secret.
        TEXT
        # These read better on their column's line.
        MARKER = /^(?<column> {6}\w+:)\n {8}(?<marker>(?:row|generated): \w+)$/ #: Regexp

        # @rbs!
        #   type entry = Row::cell | Hash[String, String | Integer]

        # @rbs @rows: Array[Row]
        # @rbs @accounts: Accounts
        # @rbs @recorded_at: Time

        #: (Recording, Choice) -> void
        def initialize(recording, choice)
          rows = recording.rows
          @accounts = choice.accounts
          @recorded_at = recording.ended_at
          labels = choice.plays.flat_map { |play| play.request.rows } + @accounts.labels
          @rows = with_parents(labels, rows).map { |label| rows.fetch(label) }
        end

        #: () -> String
        def to_s
          by_table = @rows.group_by(&:table).sort.to_h
          tables = by_table.transform_values { |own| own.to_h { |row| [row.label, entries_of(row)] } }
          document = {"recorded_at" => @recorded_at.getutc.iso8601, "accounts" => @accounts.labels, "tables" => tables}
          # Through JSON, so that no text is shared and written as an alias.
          yaml = YAML.dump(JSON.parse(JSON.generate(document)), line_width: -1).delete_prefix("---\n")
          INTRODUCTION + yaml.gsub(MARKER, '\k<column> {\k<marker>}')
        end

        private

        #: (Array[String], Hash[String, Row]) -> Array[String]
        def with_parents(labels, rows)
          own = labels.map { |label| @accounts.stand_in(label) }.uniq
          named = own.flat_map { |label| rows.fetch(label).references.values }
          parents = named.map { |label| @accounts.stand_in(label) }
          (parents - own).empty? ? own : with_parents(own + parents, rows)
        end

        #: (Row) -> Hash[String, entry]
        def entries_of(row)
          entries = {} #: Hash[String, entry]
          row.references.each { |column, label| entries[column] = {"row" => @accounts.stand_in(label)} }
          row.values.each { |column, value| entries[column] = entry_of(column, value) }
          entries
        end

        #: (String, Row::cell) -> entry
        def entry_of(column, value)
          return value unless value.is_a?(String)

          Secrecy.secret?(column, value) ? {"generated" => value.size} : System::Masking::Known.scrub(value)
        end
      end
    end
  end
end
