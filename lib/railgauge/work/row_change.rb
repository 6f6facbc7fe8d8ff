# frozen_string_literal: true

require "json"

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
        super.to_h do |field, value|
          unparsed = field != :table && value.is_a?(String)
          [field, unparsed ? JSON.parse(value.to_s, max_nesting: false) : value]
        end
      end
    end
  end
end
