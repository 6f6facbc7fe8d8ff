# frozen_string_literal: true

require_relative "names"

module RailgaugeProbe
  module Seeds
    # Chooses the attributes that a model's rows are given before anything has asked for them.
    class Columns
      STAMPS = %w[created_at created_on updated_at updated_on].freeze
      # An account gets no more than these, since its other columns may change how it signs in.
      OF_PEOPLE = /\A((first|last|full|display)_?)?name\z|\A(bio|about)\z/

      def initialize(rules, values, person:)
        @rules = rules
        @values = values
        @model = rules.model
        @person = person
      end

      def stamps
        STAMPS & @model.column_names
      end

      # They decide whether a row is shown, so they outrank a default and a factory.
      def deciding
        @deciding ||= plain.select { |name| decides?(name) }
      end

      # What pages have to show.
      def content
        @content ||= plain.select { |name| content?(name) } + rich_texts + own_key
      end

      # Those that may be given another value when a row is refused.
      def plain
        @plain ||= begin
          associations = @model.reflect_on_all_associations(:belongs_to)
          keys = associations.flat_map { |association| [association.foreign_key, association.foreign_type] }
          names = @model.columns.reject { |column| column.try(:virtual?) }.map(&:name)
          names - [*keys, @model.primary_key, @model.inheritance_column].flatten.map(&:to_s) - STAMPS
        end
      end

      private

      def decides?(name)
        return false if @person && Names::SPECIAL_ACCOUNT.match?(name)
        return @values.listed?(name) || Names::HIDING.match?(default_of(name).to_s) if Names::STATE.match?(name)

        case type_of(name)
        when :boolean then Names::SHOWING.match?(name) || (Names::HIDING.match?(name) && default_of(name) == true)
        when :datetime, :date, :timestamp then Names::SHOWING.match?(name) && !Names::HIDING.match?(name)
        else false
        end
      end

      def content?(name)
        return OF_PEOPLE.match?(name) if @person
        return true if @values.mark?(name)
        return true if @values.listed?(name) && @model.defined_enums.key?(name)
        return false if @values.structured?(name) || @rules.column(name).default_function
        return false unless default_of(name).nil? || default_of(name) == ""
        return true if @values.listed?(name) || type_of(name) == :boolean

        [Names::HIDING, Names::COMPUTED, Names::STATE].none? { |pattern| pattern.match?(name) } &&
          ![nil, :binary, :tsvector, :enum].include?(type_of(name))
      end

      def rich_texts
        names = @model.reflect_on_all_associations(:has_one).map { |association| association.name.to_s }
        names.grep(/\Arich_text_/).map { |name| name.delete_prefix("rich_text_") }
      end

      # A key that the database would draw at random, which would order the rows differently each time.
      def own_key
        key = @model.primary_key
        (key.is_a?(String) && type_of(key) == :uuid) ? [key] : []
      end

      def type_of(name)
        @model.type_for_attribute(name).type
      end

      def default_of(name)
        @model.column_defaults[name]
      end
    end
  end
end
