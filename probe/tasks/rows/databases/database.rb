# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # What the database has refused, in words that quote no row.
    class Refused < StandardError
    end

    # One database, through the program's own driver. A subclass has `query`, and overrides the SQL that it
    # spells otherwise. It also has:
    #
    #   identity, copy?    its name, and whether it is a copy of Railgauge's own
    #   data_folder        where it lies, if that is on this machine
    #   begin_session      lifts the limits that are meant for the app
    #   read_tables        a Table for each
    #   release(table)     switches off its triggers and foreign keys, and gives the statements that undo that
    #   earlier(value, column, seconds), prefix_bytes(text, bytes)    SQL for new values
    class Database
      DIGITS = "(#{(0..9).map { |digit| "SELECT #{digit} AS d" }.join(" UNION ALL ")})"
      INTEGER_LIMITS = [8, 16, 24, 32, 64].map { |bits| [bits, 2**(bits - 1) - 1] }.to_h
      # Where the servers' messages quote a row.
      QUOTED_VALUE = /(?<=entry |value: |value )'.*'(?= for )|(?<=: )".*"/m

      def initialize(connection)
        @connection = connection
        @scratch = []
      end

      # Every value is a string or nil.
      def rows(sql)
        refusing { query(sql) }.map { |row| row.map { |value| value && value.to_s.dup.force_encoding("UTF-8") } }
      end
      alias_method :run, :rows

      def column(sql)
        rows(sql).map(&:first)
      end

      def value(sql)
        column(sql).first
      end

      def any?(from)
        rows("SELECT 1 FROM #{from} LIMIT 1").any?
      end

      def count(from)
        value("SELECT COUNT(*) FROM #{from}").to_i
      end

      # Undoes the block's work if it fails, or is not to be kept. Gives the block's value.
      def transaction(keep)
        run("BEGIN")
        yield.tap { run(keep ? "COMMIT" : "ROLLBACK") }
      rescue
        roll_back
        raise
      end

      # Gives the name of a temporary table with the query's rows.
      def scratch(query)
        name = "railgauge_rows_#{@scratch.size}"
        @scratch << name
        run("CREATE TEMPORARY TABLE #{name} AS #{query}")
        name
      end

      def drop_scratch
        run("DROP TABLE IF EXISTS #{@scratch.pop}") while @scratch.any?
      end

      # A scratch table whose column `k` counts from 1 to `last`.
      def numbers(last)
        places = (0...last.to_s.size).to_a
        sum = places.map { |place| "d#{place}.d * #{10**place}" }.join(" + ")
        from = places.map { |place| "#{DIGITS} d#{place}" }.join(", ")
        scratch("SELECT #{wide(sum)} AS k FROM #{from} WHERE #{sum} BETWEEN 1 AND #{last} ORDER BY 1")
      end

      # Sets a column of the rows whose key a scratch table has in `id` to its `total`.
      def update(table, column, key, totals)
        run("CREATE INDEX #{totals}_id ON #{totals} (id)")
        total = "SELECT total FROM #{totals} WHERE #{totals}.id = #{table.sql}.#{key}"
        run("UPDATE #{table.sql} SET #{column} = (#{total}) WHERE #{key} IN (SELECT id FROM #{totals})")
      end

      # `source` is aliased `s` and `repeats` `r`. The rows go in in the order of their new keys.
      def insert(table, columns, values, repeats, source, condition)
        run("INSERT INTO #{table.sql} (#{columns}) SELECT #{values} FROM #{pairs(repeats, source)} WHERE #{condition}")
      end

      # Those that enforce nothing. Gives the statements that make them anew.
      def drop_indexes(_table)
        []
      end

      # Once these tables have their rows, and their triggers again. Gives what it could not do, by table.
      def refresh(_tables)
        {}
      end

      # Takes the driver's error. Only what is cached needs to know.
      def broken_constraint?(_error)
        false
      end

      # Whether it has room, where there is no folder to ask.
      def room_for?(_bytes)
        true
      end

      def quote(name)
        %("#{name.gsub('"', '""')}")
      end

      def literal(text)
        "'#{text.gsub("'", "''")}'"
      end

      def concat(*parts)
        "(#{parts.join(" || ")})"
      end

      def divide(dividend, divisor)
        "(#{dividend} / #{divisor})"
      end

      def substring(text, start, length = nil)
        "SUBSTR(#{[text, start, *length].join(", ")})"
      end

      def length(text)
        "LENGTH(#{text})"
      end

      def as_text(value)
        "CAST(#{value} AS text)"
      end

      def as_column(value, _column)
        value
      end

      # As an integer of 64 bits.
      def wide(number)
        number
      end

      private

      def refusing
        yield
      rescue => error
        raise Refused, error.message.scrub.gsub(QUOTED_VALUE, "...").lines.first.to_s.strip.sub(/\A(ERROR|\d+): +/, "")
      end

      def pairs(repeats, source)
        "#{repeats} r CROSS JOIN #{source} s"
      end

      # Some failures end the transaction themselves.
      def roll_back
        run("ROLLBACK")
      rescue Refused
        nil
      end
    end
  end
end
