# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # One table's definition, and the SQL that moves its rows from one database to another.
    class Table
      COUNTER = /^(\) ENGINE=\w+) AUTO_INCREMENT=(\d+)/n
      QUOTED = /`(?:[^`]|``)*`/n
      # It would lock the rows of the user's other database, and keep them from being deleted.
      KEY_INTO_ANOTHER = /,\n  CONSTRAINT #{QUOTED} FOREIGN KEY \([^\n]*?\) REFERENCES #{QUOTED}\.[^\n]*?(?=,?\n)/n

      Column = Struct.new(:name, :type, :charset, :key, :extra) do
        def quoted
          MysqlNames.quote(name)
        end

        def generated?
          extra =~ /(?:VIRTUAL|STORED|PERSISTENT) GENERATED/
        end

        def number?
          type =~ /\A(?:\w*(?<!po)int|decimal|double|float|bit|year|enum|set)\z/
        end

        def time?
          type =~ /\A(?:date|time|uuid|inet)/
        end

        # A collation would take "a" for "A", and a FLOAT's own digits are rounded.
        def exact(table)
          column = "#{table}.#{quoted}"
          return "(#{column} + #{(type == "float") ? "0e0" : "0"})" if type =~ /\A(?:float|bit|year|enum|set)\z/

          (number? || time?) ? column : "CAST(#{column} AS BINARY)"
        end

        # SQL that gives its value as SQL.
        def literal(table)
          value = exact(table)
          introducer = (type == "json") ? "_utf8mb4 " : (charset && "_#{charset} ")
          text = time? ? "QUOTE(CAST(#{value} AS CHAR))" : "CONCAT('#{introducer}X''', HEX(#{value}), '''')"
          "IF(#{table}.#{quoted} IS NULL, 'NULL', #{number? ? "CAST(#{value} AS CHAR)" : text})"
        end
      end

      attr_reader :name, :kind, :engine, :definition, :counter
      attr_writer :all_columns

      def initialize(name, kind, engine, definition)
        @name = name
        @kind = kind
        @engine = engine
        @counter = definition[COUNTER, 2] || "1"
        @definition = definition.sub(COUNTER, '\1')
      end

      # Those that hold values of their own.
      def columns
        @all_columns.reject(&:generated?)
      end

      # Empty if nothing tells its rows apart.
      def key
        @all_columns.select { |column| column.key == "PRI" }
      end

      # A sequence and a table with a history hold more than their rows show.
      def comparable?
        kind == "BASE TABLE"
      end

      # A full-text index remembers deleted rows, and other engines would give the rows in another order.
      def mendable?
        engine == "InnoDB" && key.any? && definition !~ /^  FULLTEXT KEY /
      end

      def like?(other)
        definition == other.definition
      end

      def counted?
        @all_columns.any? { |column| column.extra =~ /auto_increment/ }
      end

      def in(database)
        "#{MysqlNames.quote(database)}.#{MysqlNames.quote(name)}"
      end

      # For the session's own database.
      def creation(source)
        MysqlNames.change(definition) { |database, _sure| "" if database == source }.gsub(KEY_INTO_ANOTHER, "")
      end

      def insertion(target, rows)
        "INSERT INTO #{self.in(target)} (#{column_list}) #{rows}"
      end

      def copying(source, target, condition = "TRUE")
        insertion(target, "SELECT #{column_list} FROM #{self.in(source)} WHERE #{condition}")
      end

      # Conditions that together select the rows with these keys.
      def having(keys)
        keys.each_slice(500).map { |some| "(#{key.map(&:quoted).join(", ")}) IN (#{some.join(", ")})" }
      end

      # SQL that gives a row's values as SQL, in parentheses.
      def tuple(columns, table)
        "CONCAT('(', #{columns.map { |column| column.literal(table) }.join(", ',', ")}, ')')"
      end

      private

      def column_list
        columns.map(&:quoted).join(", ")
      end
    end
  end
end
