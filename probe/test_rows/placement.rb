module RailgaugeProbe
  module TestRows
    # Finds a place for rows among those that a table has: a free id and unique values, or a row that will do as well.
    class Placement
      COMPARABLE_TYPES = [:string, :integer, :boolean].freeze

      def initialize(table)
        @table = table
        @connection = table.connection
        @name = @connection.quote_table_name(table.name)
        @numbered = table.key && table.columns.fetch(table.key).type == :integer
        @last_earlier_id = @numbered ? highest(table.key) : 0
        @next_suffix = Hash.new(2)
      end

      # Gives the id, or true for a table with none. One that is `shared` by all users may be there already, as a
      # fixture, a seed or the row of a tag is.
      def add(values, shared:)
        @connection.transaction(requires_new: true) do
          (shared && twin_of(values)) || clash_of(values, shared) || insert(made_unique(values))
        end
      end

      def set(id, values)
        @table.model.unscoped.where(@table.key => id).update_all(values) if @table.key
      end

      def finish
        @connection.reset_pk_sequence!(@table.name) if @numbered && @connection.respond_to?(:reset_pk_sequence!)
      end

      private

      # Among the rows that were there before, one with the same plain values.
      def twin_of(values)
        return if @last_earlier_id == 0

        plain = values.select do |column, _value|
          COMPARABLE_TYPES.include?(@table.columns.fetch(column).type) && column != @table.key
        end
        find(plain, "#{quoted(@table.key)} <= #{@last_earlier_id}") if plain.compact.any?
      end

      # A row with parents is a test's own, and can have other values. A row without is what its value says.
      def clash_of(values, shared)
        named = shared && values.compact.keys.none? { |column| @table.reference?(column) }
        keys = unique_keys(values).select { |key| named || alterable(key).nil? }
        keys.lazy.map { |key| find(values.slice(*key)) }.find(&:itself)
      end

      def made_unique(values)
        values = values.dup
        key = @table.key
        values[key] = highest(key) + 1 if @numbered && (values[key].nil? || find(values.slice(key)))
        unique_keys(values).each do |columns|
          column = alterable(columns)
          original = values[column]
          values[column] = altered(column, original) while column && find(values.slice(*columns))
        end
        values
      end

      def unique_keys(values)
        keys = @table.unique_keys
        keys += [[@table.key]] if @table.key && @table.text?(@table.key)
        keys.reject { |key| key.any? { |column| values[column].nil? } }
      end

      def alterable(key)
        free = key.reject { |column| @table.reference?(column) || @table.type_columns.value?(column) }
        free -= @table.model.defined_enums.keys
        numbers = free.select { |column| @table.columns.fetch(column).type == :integer }
        free.find { |column| @table.text?(column) } || numbers.first
      end

      def altered(column, original)
        return highest(column) + 1 unless @table.text?(column)

        type = @table.model.type_for_attribute(column)
        text = @table.encrypted?(column) ? type.deserialize(original) : original.to_s
        name, at, domain = text.partition("@")
        ending = "#{(@next_suffix[[column, text]] += 1) - 1}#{at}#{domain}"
        fresh = name[0, [(@table.room(column) || text.size + ending.size) - ending.size, 0].max] + ending
        @table.encrypted?(column) ? type.serialize(fresh) : fresh
      end

      def insert(values)
        columns = values.keys.map { |column| quoted(column) }.join(", ")
        literals = values.values.map { |value| literal(value) }.join(", ")
        @connection.execute("INSERT INTO #{@name} (#{columns}) VALUES (#{literals})")
        values.fetch(@table.key, true)
      end

      # The id of a row with these values, or true for a table with none.
      def find(values, *more)
        conditions = values.map { |column, value| "#{quoted(column)} #{value.nil? ? "IS" : "="} #{literal(value)}" }
        wanted = @table.key ? quoted(@table.key) : "1"
        sql = "SELECT #{wanted} FROM #{@name} WHERE #{(conditions + more).join(" AND ")} LIMIT 1"
        found = @connection.select_value(sql)
        @table.key ? found : (true if found)
      end

      def highest(column)
        @connection.select_value("SELECT MAX(#{quoted(column)}) FROM #{@name}").to_i
      end

      def quoted(column)
        @connection.quote_column_name(column)
      end

      def literal(value)
        @connection.quote(value)
      end
    end
  end
end
