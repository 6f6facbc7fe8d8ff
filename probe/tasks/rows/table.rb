# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # `kind` is :integer, :number, :text, :uuid, :binary, :time, :date or :other. `limit` is an integer's highest value,
    # or a text's most characters. A generated column has a `formula`.
    Column = Struct.new(:name, :kind, :type, :limit, :formula)

    # Columns that no two rows may have alike, among the rows that meet the `condition`. A `soft` one is only wished
    # for. In a `plain` one, rows with a NULL never clash.
    Key = Struct.new(:columns, :condition, :plain, :soft)

    # `parent` is a table's name. `parent_columns` is nil for its primary key.
    Reference = Struct.new(:columns, :parent, :parent_columns)

    # One table, as the database describes it.
    class Table
      # `sql` names it in a statement.
      attr_reader :name, :sql, :keys, :references, :indexed, :partitioned_by
      # `obstacle` says why it cannot grow. `links` are those of its references that the data bears out.
      attr_accessor :primary, :obstacle, :links, :count
      # Whether SQLite numbers its rows.
      attr_accessor :rowid

      def initialize(name, sql)
        @name = name
        @sql = sql
        @columns = {}
        @primary = []
        @keys = []
        @references = []
        @indexed = []
        @partitioned_by = []
        @links = []
        @obstacle = nil
      end

      def add(column)
        @columns[column.name] = column
      end

      def [](name)
        @columns[name]
      end

      # Those that hold values of their own.
      def columns
        @columns.values.reject(&:formula)
      end

      # `parts` are the names of columns, or expressions.
      def add_index(parts, unique, condition = nil, nulls_clash = false)
        names = parts.flat_map { |part| columns_in(part) }.uniq
        indexed.concat(names)
        keys << Key.new(names, condition, !nulls_clash && names == parts, false) if unique
      end

      # The stored columns that a column or an expression depends on.
      def columns_in(part)
        column = self[part]
        return [part] if column && !column.formula

        words = (column ? column.formula : part).gsub(/'[^']*'/, "").scan(/"([^"]+)"|`([^`]+)`|([[:word:]]+)/)
        named = words.flatten.compact.map { |word| @columns.keys.find { |name| name.casecmp(word) == 0 } }
        (named.compact - [part]).flat_map { |name| columns_in(name) }
      end

      def unique?(names)
        keys.any? { |key| key.condition.nil? && key.columns.any? && (key.columns - names).empty? }
      end

      # An order of its rows that is the same each time.
      def order
        primary.any? ? primary : columns.reject { |column| column.kind == :other }.map(&:name)
      end

      # The link that gives a column its values. One of several columns leads, since it keeps them in step.
      def link_of(name)
        links.select { |link| link.written.include?(name) }.max_by { |link| link.columns.size }
      end

      # What is known of it, in values that print the same in each run.
      def outline
        targets = links.map { |link| [link, link.type_column, link.targets.map(&:to_a)] }
        [sql, @columns.values.map(&:to_a), primary, keys.map(&:to_a), indexed, partitioned_by, targets]
      end

      # The default would print every table that its links lead to.
      def inspect
        name
      end
    end
  end
end
