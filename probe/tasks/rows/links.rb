# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Finds the links between tables: declared foreign keys, then polymorphic pairs, the models' associations, and
    # columns that are named after a table. The first to claim a column has it.
    class Links
      MOST_TYPES = 100
      ID_KINDS = [:integer, :text, :uuid, :binary].freeze

      def initialize(database, tables, models)
        @database = database
        @tables = tables.select { |table| table.count > 0 }.map { |table| [table.name.downcase, table] }.to_h
        @models = models
      end

      def attach
        @tables.each_value do |table|
          table.references.each { |reference| add_reference(table, *reference) }
          add_polymorphic(table)
          @models.of(:reference, table).each { |fact| add_reference(table, *fact) }
          add_named(table)
        end
      end

      private

      def find(names)
        names.compact.map { |name| @tables[name.downcase] }.compact.first
      end

      def add(table, columns, targets, type_column = nil)
        return if table.links.any? { |link| (columns - link.columns).empty? && (link.columns - columns).empty? }

        link = Link.new(@database, table, columns, targets.compact, type_column)
        circular = link.written.any? { |name| link.sources_of(name).any? { |source| leads_to?(source, [table, name]) } }
        table.links << link unless circular
      end

      def leads_to?(source, goal)
        table, name = source
        links = table.links.select { |link| link.written.include?(name) }
        source == goal || links.any? { |link| link.sources_of(name).any? { |further| leads_to?(further, goal) } }
      end

      # Nil unless those columns tell the parent's rows apart.
      def target(parent, columns, count, type = nil)
        return unless parent

        columns ||= parent.primary
        return unless columns.size == count && columns.all? { |name| stored?(parent, name) } && parent.unique?(columns)

        Link::Target.new(parent, columns, type)
      end

      def stored?(table, name)
        table[name] && !table[name].formula
      end

      def add_reference(table, columns, parent, parent_columns)
        return unless columns.all? { |name| stored?(table, name) }

        found = target(find([parent]), parent_columns, columns.size)
        add(table, columns, [found]) unless found && found.parent.equal?(table) && found.columns == columns
      end

      # Each with the word before its `_id`.
      def id_columns(table)
        named = table.columns.select { |column| column.name =~ /._id\z/ && ID_KINDS.include?(column.kind) }
        named.map { |column| [column.name, column.name[0...-3]] }
      end

      def add_polymorphic(table)
        id_columns(table).each do |name, word|
          type = table["#{word}_type"]
          next unless type && type.kind == :text

          listing = "SELECT DISTINCT #{@database.quote(type.name)} FROM #{table.sql} ORDER BY 1 LIMIT #{MOST_TYPES}"
          targets = @database.column(listing).compact.map { |class_name| typed_target(class_name) }
          add(table, [name], targets, type.name) if targets.any?
        end
      end

      def typed_target(class_name)
        parent = find([@models.table_of(class_name), *Names.tables_ending(Names.underscore(class_name))])
        target(parent, nil, 1, class_name)
      end

      # An id of another type is another system's, such as `stripe_customer_id`.
      def add_named(table)
        id_columns(table).each do |name, word|
          parent = Names::OWN_ROWS.include?(word) ? table : find(Names.tables_ending(word))
          found = target(parent, nil, 1)
          next if found.nil? || table.link_of(name) || (parent.equal?(table) && found.columns == [name])

          add(table, [name], [found]) if parent[found.columns.first].kind == table[name].kind
        end
      end
    end
  end
end
