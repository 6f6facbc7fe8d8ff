# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # SQLite's virtual tables, and the tables behind them. These are indexes, so they follow the table that they are of.
    class SqliteSearch
      FULL_TEXT = /\busing\s+fts[345]\b/i
      CONTENT = /\bcontent\s*=\s*["'`]?(\w+)/i
      SHADOW = /_(data|idx|content|docsize|config|segments|segdir|stat|node|parent|rowids?|info|(vector_)?chunks\d*)\z/

      def initialize(database)
        @database = database
        @definitions = database.rows("SELECT name, sql FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%'").to_h
      end

      def part?(name)
        @definitions.key?(name) || @definitions.key?(name.sub(SHADOW, ""))
      end

      def fed_by?(trigger)
        @definitions.keys.any? { |name| mentions?(trigger, name) }
      end

      # Indexes the new rows that no trigger has. Gives the causes for those that it could not extend, by name.
      def extend_to(grown, tables)
        triggers = @database.column("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
        @definitions.each_with_object({}) do |(name, definition), problems|
          next if definition !~ FULL_TEXT || triggers.any? { |trigger| mentions?(trigger, name) }

          cause = extend_one(name, definition, grown, tables)
          problems[name] = cause if cause
        end
      end

      private

      def mentions?(sql, name)
        sql =~ /\b#{Regexp.escape(name)}\b/i
      end

      def extend_one(name, definition, grown, tables)
        index = @database.quote(name)
        return unless @database.any?(index)
        return rebuild(index) if definition =~ CONTENT

        owner = tables.select { |table| named_after?(name, table) }.max_by { |table| table.name.size }
        return "it is a full-text index, and its name does not tell of which table" unless owner

        copy_entries(index, owner) if grown.include?(owner)
      rescue Refused => error
        error.message
      end

      def rebuild(index)
        @database.run("INSERT INTO #{index} (#{index}) VALUES ('rebuild')")
        nil
      end

      def named_after?(name, table)
        words = name.split("_")
        (1...words.size).any? { |count| Names.tables_for(words.first(count).join("_")).include?(table.name) }
      end

      # An entry has the rowid of its row. The new rows are those after the original ones.
      def copy_entries(index, owner)
        names = @database.rows("PRAGMA table_info(#{index})").map { |row| row[1] }
        foreign = names.find { |name| !owner[name] }
        return "it is a full-text index of #{foreign}, which #{owner.name} does not hold" if foreign

        columns = ["rowid", *names.map { |name| @database.quote(name) }].join(", ")
        new_rows = "SELECT #{columns} FROM #{owner.sql} ORDER BY rowid LIMIT -1 OFFSET #{owner.count}"
        @database.run("INSERT INTO #{index} (#{columns}) #{new_rows}")
        nil
      end
    end
  end
end
