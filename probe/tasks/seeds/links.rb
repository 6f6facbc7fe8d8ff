# frozen_string_literal: true

require_relative "models"
require_relative "names"

module RailgaugeProbe
  module Seeds
    # The associations that a model's rows are tied to other rows by.
    class Links
      def initialize(model, models)
        @model = model
        @models = models
      end

      # Without those that would hide the row, such as `banned_by`.
      def parents
        @parents ||= begin
          stored = Models.associations(@model, :belongs_to).select { |association| column_of(association) }
          needed, optional = stored.partition { |association| required?(association) }
          usable = needed + optional.reject { |association| hides?(association) }
          usable.uniq(&:foreign_key)
        end
      end

      def required?(association)
        return true if !column_of(association).null || @model.name.include?("HABTM_")

        # Since Rails 7.1, the validation that `belongs_to` adds has a condition.
        presence = [association.name, association.foreign_key].flat_map { |name| @model.validators_on(name) }
        presence.grep(ActiveModel::Validations::PresenceValidator).any? do |validator|
          validator.options[:message] == :required || (validator.options.keys & [:if, :unless]).empty?
        end
      end

      def own_kind?(association)
        !association.polymorphic? && association.klass.table_name == @model.table_name
      end

      # The classes that a parent may have.
      def targets(association)
        return [association.klass] unless association.polymorphic?

        declared = @models.all.select { |model| leads_here?(model, association, [:has_many, :has_one]) }
        named = Array(@model.try("#{association.name}_types")) + Rules.new(@model).choices(association.foreign_type)
        classes = named.any? ? named.filter_map { |name| name.to_s.safe_constantize } : declared
        classes.uniq(&:table_name).reject { |model| model.table_name == @model.table_name }
      end

      # Whether a parent has at most one of these rows.
      def one_each?(association)
        return true if Rules.new(@model).unique_alone?(association.foreign_key.to_s)

        targets(association).any? do |target|
          leads_here?(target, association, [:has_one]) && !leads_here?(target, association, [:has_many])
        end
      end

      # Those that a validation may want filled: the rows on the other side of a join table, and children.
      def collections
        @collections ||= begin
          all = [:has_and_belongs_to_many, :has_many, :has_one].flat_map { |macro| Models.associations(@model, macro) }
          all.select { |association| !association.through_reflection? || plain_join?(association) }
        end
      end

      def joined?(association)
        association.through_reflection? || association.macro == :has_and_belongs_to_many
      end

      private

      def column_of(association)
        @model.columns_hash[association.foreign_key.to_s]
      end

      def hides?(association)
        Names::HIDING.match?(association.name) || Names::HIDING.match?(association.foreign_key.to_s)
      end

      def leads_here?(model, association, macros)
        others = macros.flat_map { |macro| Models.associations(model, macro) }.reject(&:through_reflection?)
        others.any? do |other|
          other.klass.table_name == @model.table_name && other.foreign_key.to_s == association.foreign_key.to_s &&
            other.options.key?(:as) == association.polymorphic?.present?
        end
      end

      def plain_join?(association)
        association.collection? && !association.nested? && association.through_reflection.macro == :has_many &&
          association.source_reflection&.belongs_to?
      end
    end
  end
end
