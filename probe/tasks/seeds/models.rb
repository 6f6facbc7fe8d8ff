# frozen_string_literal: true

require_relative "problem"

module RailgaugeProbe
  module Seeds
    # The app's own models that have a table.
    class Models
      FOLDERS = "{,packs/*/,engines/*/,components/*/,plugins/*/}app/models"

      # With the subclasses, and the models that Rails makes for `has_and_belongs_to_many`.
      attr_reader :all
      # By file, why it did not load.
      attr_reader :unloadable

      # The associations whose class exists. A polymorphic one has none.
      def self.associations(model, macro)
        model.reflect_on_all_associations(macro).select do |association|
          association.polymorphic? || !Problem.of { association.klass.table_name }
        end
      end

      def initialize
        @unloadable = {}
        own = load_own
        @all = (own + joins_of(own)).uniq.select { |model| table?(model) }
        @all.each(&:reset_column_information)
      end

      # One for each table.
      def bases
        @bases ||= all.select { |model| model == model.base_class }.uniq(&:table_name)
      end

      def tables
        bases.map(&:table_name)
      end

      def of_table(table)
        bases.find { |model| model.table_name == table }
      end

      def all_empty?
        bases.none? { |model| model.unscoped.exists? }
      end

      # The classes that a table's rows take in turn.
      def types_of(base)
        subclasses = all.select { |model| model < base }
        return [base] if subclasses.empty? || !base.column_names.include?(base.inheritance_column)

        paged?(base) ? [base, *subclasses] : subclasses
      end

      # Whether a route lists its rows, or names one.
      def paged?(model)
        paged_names.include?(model.name.demodulize.tableize)
      end

      private

      def load_own
        names = Dir.glob(FOLDERS).sort.flat_map { |folder| Dir.glob("**/*.rb", base: folder).sort }
        constants = []
        names.each do |name|
          problem = Problem.of { constants << name.delete_suffix(".rb").camelize.safe_constantize }
          unloadable[name] = problem.cause if problem
        end
        constants.select { |constant| constant.is_a?(Class) && constant < ActiveRecord::Base }
      end

      # Rails gives them no column for the side that declares them.
      def joins_of(own)
        associations = own.flat_map { |model| Models.associations(model, :has_and_belongs_to_many) }
        associations.uniq(&:join_table).map do |association|
          side = association.active_record
          join = side.const_get("HABTM_#{association.name.to_s.camelize}")
          join.belongs_to(:side, class_name: "::#{side.name}", foreign_key: association.foreign_key, optional: true)
          join
        end
      end

      def table?(model)
        found = false
        Problem.of { found = !model.abstract_class? && model.connection.table_exists?(model.table_name) }
        found
      end

      def paged_names
        @paged_names ||= begin
          Rails.application.reload_routes!
          routes = Rails.application.routes.routes.select { |route| route.defaults[:controller] }
          paged = routes.select { |route| route.defaults[:action] == "index" || route.required_parts.any? }
          paged.map { |route| File.basename(route.defaults[:controller]) }.uniq
        end
      end
    end
  end
end
