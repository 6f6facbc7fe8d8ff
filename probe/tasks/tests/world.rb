module RailgaugeProbe
  module TestsTask
    # The rows that one request stood on, each under a label. Those that outlast the test are shared with other tests.
    class World
      # Code and settings may name a row by a small id. The large ids of fixtures are only hashes of their names.
      LARGEST_MEANINGFUL_ID = 100_000

      def initialize(snapshot, lasting, labels)
        @snapshot = snapshot
        @lasting = lasting
        @labels = labels
        @known = {}
      end

      def label(row)
        @known[[row.table.name, row.id]] ||= begin
          lasting = @lasting.counterpart(row)
          lasting ? @labels.of_lasting(lasting) : @labels.fresh(row)
        end
      end

      def labels
        @snapshot.rows.map { |row| label(row) }
      end

      # The labels of the rows that a row refers to, by column.
      def references(row)
        @snapshot.parents_of(row).transform_values { |parent| label(parent) }
      end

      def rows_not_yet_told
        @snapshot.rows.select { |row| @labels.tell(label(row)) }.map { |row| describe(row) }
      end

      private

      def describe(own)
        lasting = @lasting.counterpart(own)
        row = lasting || own
        references = references(row)
        written = row.table.columns.values.reject { |column| row.stored[column.name].nil? && column.default.nil? }
        columns = written.map(&:name) - references.keys
        columns.delete(row.table.key) unless meaningful_id?(row, lasting)
        {
          "label" => label(own), "table" => row.table.name, "lasting" => !lasting.nil?, "references" => references,
          "values" => columns.map { |column| [column, portable(row, column)] }.to_h,
          "role" => (role_of(row) if row.table.account?)
        }
      end

      def meaningful_id?(row, lasting)
        return false unless row.table.key

        row.table.text?(row.table.key) || (lasting && row.id =~ /\A\d+\z/ && row.id.to_i <= LARGEST_MEANINGFUL_ID)
      end

      # In a form that another kind of database, and other keys of encryption, can take.
      def portable(row, column)
        table = row.table
        value = row.stored[column]
        return if value.nil?
        return row.read(column) if table.encrypted?(column)
        return ::ActiveRecord::Type::DateTime.new.deserialize(value).getutc.iso8601(6) if table.time?(column)

        case table.columns.fetch(column).type
        when :boolean then ::ActiveRecord::Type::Boolean.new.cast(value)
        when :binary then [table.connection.try(:unescape_bytea, value) || value].pack("m0")
        else value.is_a?(BigDecimal) ? value.to_s("F") : value
        end
      end

      # The columns that may say what an account is allowed to do. Accounts that agree in them can stand for each other.
      def role_of(row)
        table = row.table
        telling = table.columns.keys.select do |column|
          table.columns.fetch(column).type == :boolean || table.model.defined_enums.key?(column) ||
            column =~ /(\A|_)(roles?|type|kind|status|state|level|plan|permissions)(_mask)?\z/
        end
        marks = table.columns.keys.grep(/(ban|lock|block|delet|disabl|suspend|confirm|activat|verif)\w*_at\z/)
        values = telling.map { |column| [column, row.read(column)] }
        values += marks.map { |column| [column, !row.stored[column].nil?] }
        values.select(&:last).map { |column, value| (value == true) ? column : "#{column}=#{value}" }
      end
    end
  end
end
