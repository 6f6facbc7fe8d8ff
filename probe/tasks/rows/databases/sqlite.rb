# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # A SQLite file.
    class Sqlite < Database
      # By the declared type. The first that matches wins.
      KINDS = {
        /bool|json/i => :other, /datetime|timestamp/i => :time, /date/i => :date, /\Atime/i => :other,
        /int/i => :integer, /real|floa|doub|dec|num/i => :number, /blob|binary/i => :binary, // => :text
      }.freeze
      # Parentheses with all that they hold.
      GROUP = /(?<group>\((?:'[^']*'|"[^"]*"|[^()'"]|\g<group>)*\))/
      LIST_ITEM = /(?:'[^']*'|"[^"]*"|[^,()'"]|#{GROUP})+/
      WITHOUT_ROWID = /\bWITHOUT\s+ROWID\b/i
      SESSION = ["foreign_keys = OFF", "synchronous = OFF", "cache_size = -262144", "busy_timeout = 30000"].freeze

      def identity
        rows("PRAGMA database_list").first.last.to_s
      end
      alias_method :file, :identity

      def copy?
        File.file?(file) && File.realpath(file).b.start_with?("#{RailgaugeProbe.setting("slot")}/".b)
      end

      def data_folder
        File.dirname(file)
      end

      def begin_session
        SESSION.each { |setting| run("PRAGMA #{setting}") }
      end

      def read_tables
        @search = SqliteSearch.new(self)
        listed = rows("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name")
        own = listed.reject { |name, _sql| name.start_with?("sqlite_") || @search.part?(name) }
        @tables = own.map { |name, sql| describe(name, sql) }
      end

      # The triggers that feed a full-text index go on doing so.
      def release(table)
        drop_triggers(table) { |sql| !@search.fed_by?(sql) }
      end

      # Drops those whose SQL the block chooses. Gives the statements that make all anew, since their order counts.
      def drop_triggers(table)
        own = "type = 'trigger' AND tbl_name = #{literal(table.name)} COLLATE NOCASE"
        triggers = rows("SELECT name, sql FROM main.sqlite_master WHERE #{own} ORDER BY rowid")
        drops = triggers.map { |name, _sql| "DROP TRIGGER IF EXISTS main.#{quote(name)}" }
        triggers.zip(drops) { |(_name, sql), drop| run(drop) if yield(sql) }
        drops + triggers.map(&:last)
      end

      def refresh(tables)
        problems = @search.extend_to(tables, @tables)
        run("ANALYZE")
        problems
      end

      def broken_constraint?(error)
        error.is_a?(::SQLite3::ConstraintException)
      end

      # Moves the log's rows into the one file. False if another connection is in the way.
      def gather
        value("PRAGMA wal_checkpoint(TRUNCATE)") == "0"
      end

      # Takes all that another holds. False if it could not, and is as it was.
      def become(other)
        backup = ::SQLite3::Backup.new(@connection, "main", other.connection, "main")
        done = backup.step(-1) == ::SQLite3::Constants::ErrorCode::DONE
        backup.finish
        gather
        done
      end

      # SQL for an order that the same seeds give again. Nil if there is none.
      def row_order(table)
        "rowid" if table.rowid
      end

      # Yields each row, which a large table could not hold in memory at once.
      def each_row(sql)
        statement = ::SQLite3::Statement.new(@connection, sql)
        while (row = statement.step)
          yield row
        end
      ensure
        statement.close if statement
      end

      # Whatever follows the seconds stays, and so does a value that is no text.
      def earlier(value, column, seconds)
        change = (column.kind == :date) ? "(0 - #{seconds} / 86400) || ' days'" : "(0 - #{seconds}) || ' seconds'"
        moved = "REPLACE(DATETIME(SUBSTR(#{value}, 1, 19), #{change}), ' ', SUBSTR(#{value}, 11, 1))"
        "CASE WHEN TYPEOF(#{value}) <> 'text' THEN #{value} ELSE COALESCE(CASE WHEN LENGTH(#{value}) = 10 " \
          "THEN DATE(#{value}, #{change}) ELSE #{moved} || SUBSTR(#{value}, 20) END, #{value}) END"
      end

      def prefix_bytes(text, bytes)
        "CAST(#{concat(text, bytes)} AS blob)"
      end

      protected

      attr_reader :connection

      private

      def query(sql)
        to_enum(:each_row, sql).to_a
      end

      def describe(name, sql)
        table = Table.new(name, quote(name))
        table.rowid = sql !~ WITHOUT_ROWID
        columns = rows("PRAGMA table_xinfo(#{table.sql})")
        columns.each { |row| table.add(column_of(row, sql)) }
        table.primary = columns.reject { |row| row[5] == "0" }.sort_by { |row| row[5].to_i }.map { |row| row[1] }
        table.add_index(table.primary, true) if table.primary.any?
        rows("PRAGMA index_list(#{table.sql})").sort_by { |row| row[1] }.each { |row| read_index(table, *row[1, 2]) }
        read_references(table)
        table
      end

      def column_of(row, table_sql)
        _place, name, type, _required, _default, _primary, hidden = row
        kind = KINDS.find { |pattern, _kind| pattern =~ type }.last
        limit = (kind == :integer) ? INTEGER_LIMITS[64] : type[/\((\d+)\)/, 1]
        formula = definition_of(name, table_sql)[/\bAS\s*\(.*/im].to_s if hidden != "0"
        Column.new(name, kind, type, limit && limit.to_i, formula)
      end

      def definition_of(name, table_sql)
        items_in(table_sql).find { |item| item =~ /\A["`\[]?#{Regexp.escape(name)}["`\]\s]/ }.to_s
      end

      # Of the first list in a statement.
      def items_in(sql)
        sql[GROUP].to_s[1..-2].to_s.gsub(LIST_ITEM).map(&:strip)
      end

      def read_index(table, name, unique)
        names = rows("PRAGMA index_info(#{quote(name)})").map(&:last)
        sql = value("SELECT sql FROM sqlite_master WHERE type = 'index' AND name = #{literal(name)}").to_s
        parts = names.zip(items_in(sql)).map { |column, expression| column || expression.to_s }
        condition = sql.partition(GROUP).last[/\A\s*WHERE\b(.*)/im, 1]
        table.add_index(parts, unique == "1", condition)
      end

      def read_references(table)
        rows("PRAGMA foreign_key_list(#{table.sql})").group_by(&:first).each_value do |parts|
          parent, columns, parent_columns = parts.map { |row| row[2, 3] }.transpose
          table.references << Reference.new(columns, parent.first, parent_columns.all? ? parent_columns : nil)
        end
      end
    end
  end
end
