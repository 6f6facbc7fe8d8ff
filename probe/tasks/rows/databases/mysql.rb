# frozen_string_literal: true

require "socket"

module RailgaugeProbe
  module Rows
    # A database on a MySQL or MariaDB server. The janitor takes its statistics, in each variant's copy.
    class Mysql < Database
      KINDS = {
        /\A(tiny|small|medium|big)?int\z/ => :integer, /\A(decimal|float|double)\z/ => :number, /char|text/ => :text,
        /\Auuid\z/ => :uuid, /binary|blob/ => :binary, /datetime|timestamp/ => :time, /\Adate\z/ => :date, // => :other
      }.freeze
      BITS = {"tinyint" => 8, "smallint" => 16, "mediumint" => 24, "int" => 32, "bigint" => 64}.freeze
      SQL_MODE = "STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,ALLOW_INVALID_DATES"
      # A join's buffer would put the new rows out of order.
      SESSION = "SET NAMES utf8mb4, sql_mode = '#{SQL_MODE}', time_zone = '+00:00', foreign_key_checks = 0, " \
        "sql_safe_updates = 0, sql_big_selects = 1 /*M!100201 , max_statement_time = 0, join_cache_level = 0 */ " \
        "/*!80003 , max_execution_time = 0, optimizer_switch = 'block_nested_loop=off' */"
      # A TIMESTAMP ends at 1970, and a date of zeros cannot be moved.
      OLDEST_MOVED = "'1980-01-01'"

      def identity
        value("SELECT DATABASE()").to_s
      end

      def copy?
        DatabaseCopies.of("MySQL").any? { |copy| copy.name == identity }
      end

      # A server in a container has paths of its own.
      def data_folder
        host, folder = rows("SELECT @@hostname, @@datadir").first
        folder if host == Socket.gethostname
      end

      def begin_session
        run(SESSION)
      end

      def read_tables
        listed = facts("TABLES", "ENGINE", "AND TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED')")
        tables = listed.keys.sort.map { |name| [name, Table.new(name, quote(name))] }.to_h
        listed.each do |name, ((engine))|
          tables[name].obstacle = "its engine, #{engine}, cannot undo a failure" unless engine == "InnoDB"
        end
        [:read_columns, :read_indexes, :read_references, :read_partitions].each { |reading| send(reading, tables) }
        tables.values
      end

      # Triggers cannot be switched off. Each is made again under the settings that it had.
      def release(table)
        own = "TRIGGER_SCHEMA = DATABASE() AND EVENT_OBJECT_TABLE = #{literal(table.name)}"
        names = column("SELECT TRIGGER_NAME FROM information_schema.TRIGGERS WHERE #{own} ORDER BY ACTION_ORDER, 1")
        names.flat_map do |name|
          _name, mode, definition, _charset, collation = rows("SHOW CREATE TRIGGER #{quote(name)}").first
          run("DROP TRIGGER #{quote(name)}")
          ["SET sql_mode = '#{mode}', collation_connection = '#{collation}'", definition, SESSION]
        end
      end

      # A statement cannot name a temporary table twice. A column that follows each update keeps its time.
      def update(table, column, key, totals)
        following = facts("COLUMNS", "COLUMN_NAME", "AND EXTRA LIKE '%on update%'").fetch(table.name, []).flatten
        kept = following.map { |name| ", t.#{quote(name)} = t.#{quote(name)}" }.join
        run("UPDATE #{totals} c STRAIGHT_JOIN #{table.sql} t ON t.#{key} = c.id SET t.#{column} = c.total#{kept}")
      end

      def earlier(value, column, seconds)
        change = (column.kind == :date) ? "#{divide(seconds, 86_400)} DAY" : "#{seconds} SECOND"
        "IF(#{value} > #{OLDEST_MOVED}, #{value} - INTERVAL #{change}, #{value})"
      end

      def prefix_bytes(text, bytes)
        concat("CAST(#{text} AS BINARY)", bytes)
      end

      def quote(name)
        "`#{name.gsub("`", "``")}`"
      end

      def literal(text)
        super(text.gsub("\\") { "\\\\" })
      end

      def concat(*parts)
        "CONCAT(#{parts.join(", ")})"
      end

      def divide(dividend, divisor)
        "(#{dividend} DIV #{divisor})"
      end

      def length(text)
        "CHAR_LENGTH(#{text})"
      end

      # Unlike a cast, this keeps a text's collation.
      def as_text(value)
        concat(value)
      end

      def wide(number)
        "CAST(#{number} AS SIGNED)"
      end

      private

      def query(sql)
        trilogy = @connection.respond_to?(:query_with_flags)
        (trilogy ? @connection.query_with_flags(sql, 0) : @connection.query(sql, as: :array, cast: false)).to_a
      end

      def pairs(repeats, source)
        "#{repeats} r STRAIGHT_JOIN #{source} s"
      end

      # By table, the rows of one of the server's views.
      def facts(view, fields, rest)
        own = "information_schema.#{view} WHERE TABLE_SCHEMA = DATABASE()"
        found = rows("SELECT TABLE_NAME, #{fields} FROM #{own} #{rest}")
        found.group_by(&:first).map { |name, same| [name, same.map { |row| row.drop(1) }] }.to_h
      end

      def each_table(tables, *question)
        facts(*question).each { |name, found| yield tables[name], found if tables.key?(name) }
      end

      def read_columns(tables)
        fields = "COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, CHARACTER_MAXIMUM_LENGTH, NULLIF(GENERATION_EXPRESSION, '')"
        each_table(tables, "COLUMNS", fields, "ORDER BY ORDINAL_POSITION") do |table, found|
          found.each { |row| table.add(column_of(*row)) }
        end
      end

      # Rails keeps a boolean in a tinyint(1).
      def column_of(name, base, type, length, formula)
        kind = (type == "tinyint(1)") ? :other : KINDS.find { |pattern, _kind| pattern =~ base }.last
        limit = length && length.to_i
        limit = INTEGER_LIMITS[BITS[base]] * ((type =~ /unsigned/ && base != "bigint") ? 2 : 1) if kind == :integer
        Column.new(name, kind, type, limit, formula)
      end

      def read_indexes(tables)
        fields = "INDEX_NAME, NON_UNIQUE, SUB_PART, COALESCE(COLUMN_NAME /*!80013 , EXPRESSION */, '')"
        each_table(tables, "STATISTICS", fields, "ORDER BY INDEX_NAME, SEQ_IN_INDEX") do |table, found|
          found.group_by(&:first).each do |name, parts|
            unique = parts.first[1] == "0"
            table.primary = parts.map(&:last) if name == "PRIMARY"
            table.add_index(parts.map(&:last), unique)
            parts.each { |_name, _plain, prefix, column| table[column].limit = prefix.to_i if unique && prefix }
          end
        end
      end

      def read_references(tables)
        fields = "CONSTRAINT_NAME, COLUMN_NAME, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME"
        rest = "AND REFERENCED_TABLE_SCHEMA = DATABASE() ORDER BY CONSTRAINT_NAME, ORDINAL_POSITION"
        each_table(tables, "KEY_COLUMN_USAGE", fields, rest) do |table, found|
          found.group_by(&:first).each_value do |parts|
            _names, columns, parents, parent_columns = parts.transpose
            table.references << Reference.new(columns, parents.first, parent_columns)
          end
        end
      end

      def read_partitions(tables)
        each_table(tables, "PARTITIONS", "PARTITION_EXPRESSION", "AND PARTITION_EXPRESSION <> ''") do |table, found|
          table.partitioned_by.concat(table.columns_in(found.flatten.first))
        end
      end
    end
  end
end
