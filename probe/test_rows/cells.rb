require "digest"

module RailgaugeProbe
  module TestRows
    # Makes the values of a row for the columns that its table has now.
    class Cells
      PLAIN = {
        string: "sample", text: "sample", citext: "sample", integer: 0, decimal: 0, float: 0, boolean: false,
        json: "{}", jsonb: "{}", date: "2024-01-01", time: "12:00:00", binary: ""
      }.freeze
      UUID_SIZE = 36

      # Times are moved on by so many seconds, since an app may let only a new row be edited.
      def initialize(age_seconds)
        @age_seconds = age_seconds.floor
      end

      # By column. `parents` has the ids that it refers to. The same seed gives the same secrets.
      def of(table, entries, seed:, parents:)
        table.columns.each_with_object({}) do |(name, column), values|
          value = parents.fetch(name) { cell(table, column, entries[name], "#{seed}/#{name}") }
          value = filler(table, column, "#{seed}/#{name}") if value.nil? && required?(table, column, entries)
          values[name] = value if !value.nil? || (entries.key?(name) && column.null)
        end
      end

      private

      def cell(table, column, entry, seed)
        return (generated(table, column, entry["generated"], seed) if entry["generated"]) if entry.is_a?(Hash)
        return if entry.nil?
        return table.model.type_for_attribute(column.name).serialize(entry) if table.encrypted?(column.name)
        return Time.parse(entry.to_s) + @age_seconds if table.time?(column.name)

        case column.type
        when :boolean then ::ActiveRecord::Type::Boolean.new.cast(entry)
        when :binary then ::ActiveRecord::Type::Binary.new.serialize(entry.unpack("m").first)
        else entry
        end
      end

      def generated(table, column, size, seed)
        return uuid(seed) if column.type == :uuid || size == UUID_SIZE
        return if !table.text?(column.name) || table.model.type_for_attribute(column.name).respond_to?(:coder)

        cell(table, column, Digest::SHA512.hexdigest(seed)[0, [size, column.limit].compact.min], seed)
      end

      # A row whose parent is missing must fail, and not be given to another.
      def required?(table, column, entries)
        return column.type == :uuid if column.name == table.key
        return false if column.null || !column.default.nil? || column.default_function

        !(table.reference?(column.name) && entries.key?(column.name))
      end

      # For a column that was added later.
      def filler(table, column, seed)
        target = table.target_of(column.name, {})
        return first_id(table.connection, target) if target
        return Time.now if table.time?(column.name)
        return uuid(seed) if column.type == :uuid

        table.model.defined_enums.fetch(column.name, {}).values.first || PLAIN[column.type]
      end

      def first_id(connection, table_name)
        key = connection.quote_column_name(connection.primary_key(table_name))
        connection.select_value("SELECT #{key} FROM #{connection.quote_table_name(table_name)} ORDER BY 1 LIMIT 1")
      end

      def uuid(seed)
        Digest::MD5.hexdigest(seed).unpack("a8a4a4a4a12").join("-")
      end
    end
  end
end
