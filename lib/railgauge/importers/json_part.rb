# frozen_string_literal: true

module Railgauge
  module Importers
    # A piece of parsed JSON whose shape is not known yet. What is asked for and is not there reads as null or empty.
    class JsonPart
      SHOWN_LENGTH = 40 #: Integer

      attr_reader :value #: json

      #: (json) -> void
      def initialize(value)
        @value = value
      end

      #: () -> bool
      def null? = value.nil?

      #: () -> bool
      def list? = value.is_a?(Array)

      #: () -> bool
      def object? = value.is_a?(Hash)

      #: () -> bool
      def text? = value.is_a?(String)

      #: (String) -> bool
      def key?(key) = entries.key?(key)

      #: (Array[Integer | String | nil]) -> bool
      def one_of?(choices) = choices.any? { |choice| choice == value }

      #: (String) -> JsonPart
      def [](key)
        members = value
        JsonPart.new(members.is_a?(Hash) ? members[key] : nil)
      end

      #: () -> Hash[String, JsonPart]
      def entries
        members = value
        return {} unless members.is_a?(Hash)

        members.to_h { |key, member| [key.to_s, JsonPart.new(member)] }
      end

      #: () -> Array[JsonPart]
      def items
        list = value
        list.is_a?(Array) ? list.map { |item| JsonPart.new(item) } : []
      end

      # Nil for NaN and infinity too.
      #: () -> Float?
      def finite_number
        number = value
        return unless number.is_a?(Integer) || number.is_a?(Float)

        number.to_f if number.finite?
      end

      # The list itself, if it holds only finite numbers of 0 or more. It may be long, so no step runs a block.
      #: () -> Array[Float]?
      def durations
        list = value
        return unless list.is_a?(Array) && list.all?(Numeric)

        numbers = list #: Array[Float]
        numbers if numbers.sum(0.0).finite? && numbers.min.to_f >= 0
      end

      #: () -> String
      def to_s = value.to_s

      # For an error.
      #: () -> String
      def quoted = null? ? "null" : value.inspect[0, SHOWN_LENGTH].to_s
    end
  end
end
