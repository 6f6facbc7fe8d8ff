# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # What Active Record's models know of the tables, and the database does not. Each fact is a list of plain values,
    # which begins with its kind and its table.
    #
    #   reference  columns, the parent table, and its columns
    #   single     columns: the parent has at most one such row, and may count on it
    #   counter    a column that refers to a parent, and the parent's column that counts such rows
    #   unique     columns that a validation holds unique
    #   fixed      a column whose values have a meaning, and so cannot be made up
    #   class      the name of a model
    class Models
      def initialize
        @facts = []
        ::ActiveRecord::Base.descendants.each { |model| learn(model) } if defined?(::ActiveRecord::Base)
        @facts = @facts.uniq.sort_by(&:inspect)
        @by_subject = @facts.group_by { |fact| fact.first(2) }
      end

      def to_a
        @facts
      end

      # The rest of each fact of one kind about a table.
      def of(kind, table)
        @by_subject.fetch([kind, table.name], []).map { |fact| fact.drop(2) }
      end

      def table_of(class_name)
        fact = @facts.find { |kind, _table, name| kind == :class && name == class_name }
        fact && fact[1]
      end

      private

      # A model or an association may name a class or a table that is not there.
      def attempt
        yield
      rescue StandardError, ScriptError
        nil
      end

      def note(kind, model, *rest)
        @facts << [kind, model.table_name.to_s.sub(/\Apublic\./, ""), *rest]
      end

      def learn(model)
        return if model.abstract_class? || !model.name || !attempt { model.table_name }

        note(:class, model, model.name)
        model.reflect_on_all_associations.each { |association| attempt { learn_association(model, association) } }
        model.validators.each { |validator| attempt { learn_validator(model, validator) } }
        fixed_in(model).each { |name| note(:fixed, model, name.to_s) }
      end

      def fixed_in(model)
        encrypted = model.respond_to?(:encrypted_attributes) ? model.encrypted_attributes.to_a : []
        # Such a reader tells of a parent outside the database, as in Active Hash.
        associated = model.instance_methods(false).map { |name| "#{name}_id" } & attempt { model.column_names }.to_a
        [*model.inheritance_column, *model.defined_enums.keys, *encrypted, *associated]
      end

      def learn_association(model, association)
        columns = names(association.foreign_key)
        if association.macro == :belongs_to
          columns.each { |name| note(:fixed, model, name) }
          note(:counter, model, columns, association.counter_cache_column.to_s) if association.options[:counter_cache]
          return if association.options[:polymorphic]

          note(:reference, model, columns, association.klass.table_name, names(association.association_primary_key))
        elsif [:has_one, :has_many].include?(association.macro) && !association.options[:through]
          learn_children(model, association, columns)
        end
      end

      def learn_children(model, association, columns)
        note(:single, association.klass, columns) if association.macro == :has_one && !association.scope
        return if association.options[:as]

        note(:reference, association.klass, columns, model.table_name, names(association.active_record_primary_key))
      end

      def learn_validator(model, validator)
        attributes = validator.respond_to?(:attributes) ? validator.attributes : []
        attributes.each do |attribute|
          note(:fixed, model, attribute.to_s) if validator.kind == :inclusion
          next unless validator.kind == :uniqueness

          note(:unique, model, [attribute, *validator.options[:scope]].flat_map { |name| columns_of(model, name) })
        end
      end

      def columns_of(model, attribute)
        association = model.reflect_on_association(attribute.to_sym)
        names(association ? association.foreign_key : attribute)
      end

      def names(one_or_more)
        Array(one_or_more).map(&:to_s)
      end
    end
  end
end
