# frozen_string_literal: true

module Railgauge
  module Work
    # One row before and after a write. An insert has none before it, and a delete none after it.
    class RowChange < Reading
      # @rbs! type row = Hash[String, json]

      defaults before: nil, after: nil

      attr_reader :table #: String
      attr_reader :before #: row?
      attr_reader :after #: row?

      # PostgreSQL gives a row as the text of a JSON object.
      # @rbs override
      def self.stored_fields(object)
        rows = object.slice("before", "after").transform_values do |row|
          row.is_a?(String) ? Layouts::Tree.parse(row) : row
        end
        super(object.merge(rows))
      end
    end
  end
end
