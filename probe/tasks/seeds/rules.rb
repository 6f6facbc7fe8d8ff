# frozen_string_literal: true

module RailgaugeProbe
  module Seeds
    # What a model's validations and its table's constraints say about each attribute.
    class Rules
      attr_reader :model

      def initialize(model)
        @model = model
      end

      def column(name)
        model.columns_hash[name]
      end

      # The values of its enum, its state machine or a list that it must be in.
      def choices(name)
        return model.defined_enums[name].keys if model.defined_enums.key?(name)
        return model.aasm.states.map(&:to_s) if model.respond_to?(:aasm) && model.aasm.attribute_name.to_s == name

        listed = option(name, :inclusion, :in) || option(name, :inclusion, :within)
        listed = called(listed) if listed.is_a?(Proc) || listed.is_a?(Symbol)
        listed.is_a?(Range) ? [listed.begin, listed.end].compact : listed.to_a.compact
      end

      # The strings and numbers that its check constraints mention.
      def literals(name)
        text = checks.map(&:expression).grep(/\b#{Regexp.escape(name)}\b/).join(" ")
        text.scan(/'([^']*)'/).flatten + text.gsub(/'[^']*'/, "").scan(/\b\d+\b/).map(&:to_i)
      end

      # The numbers that it is compared with.
      def bounds(name)
        options = validators(name, :numericality).flat_map { |validator| validator.options.values }
        options.flat_map { |value| value.is_a?(Range) ? [value.begin, value.end] : value }.grep(Numeric)
      end

      def shortest(name)
        length(name, :minimum) || length(name, :is) || 0
      end

      # Nil if any length will do.
      def longest(name)
        [length(name, :maximum), length(name, :is), column(name)&.limit].compact.min
      end

      def validated?(name, kind)
        validators(name, kind).any?
      end

      def unique_columns
        unique_indexes.flatten.uniq
      end

      def unique_alone?(name)
        unique_indexes.include?([name]) || model.primary_key == name
      end

      # The columns that a database's error is about.
      def blamed_in(message)
        named = checks.select { |check| message.include?(check.name.to_s) }
        text = [message.lines.first, *named.map(&:expression)].join(" ")
        model.column_names.select { |name| text.match?(/\b#{Regexp.escape(name)}\b/) }
      end

      private

      def validators(name, kind)
        model.validators_on(name).select { |validator| validator.class.name && validator.kind == kind }
      end

      def option(name, kind, key)
        validators(name, kind).filter_map { |validator| validator.options[key] }.first
      end

      def length(name, key)
        value = option(name, :length, key)
        value if value.is_a?(Integer)
      end

      def called(source)
        result = nil
        reader = source.to_proc
        Problem.of { result = reader.arity.zero? ? reader.call : reader.call(model.new) }
        result if result.is_a?(Enumerable)
      end

      # An index on an expression has a string in place of its columns.
      def unique_indexes
        @unique_indexes ||= model.connection.indexes(model.table_name).select(&:unique).map do |index|
          index.columns.is_a?(String) ? index.columns.scan(/\w+/) & model.column_names : index.columns
        end
      end

      def checks
        connection = model.connection
        @checks ||= connection.try(:supports_check_constraints?) ? connection.check_constraints(model.table_name) : []
      end
    end
  end
end
