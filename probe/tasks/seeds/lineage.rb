# frozen_string_literal: true

require_relative "links"
require_relative "names"

module RailgaugeProbe
  module Seeds
    # Which of an app's tables cannot do without which, and so which stay empty.
    class Lineage
      # `account_model` may be nil.
      def initialize(models, account_model)
        @models = models
        @account_model = account_model
        @required = {}
      end

      # The models that a row needs, through its required parents and theirs.
      def needs(model)
        found = required_parents(model)
        loop do
          more = found.flat_map { |parent| required_parents(parent) }.uniq - found
          return found if more.empty?

          found += more
        end
      end

      # So is a table whose rows would have no parent. `except` names tables.
      def left_empty?(model, except:)
        unwanted = ->(one) { except.include?(one.table_name) || best_empty?(one) }
        unwanted.call(model) || needs(model).any? { |parent| unwanted.call(parent) && !parent.unscoped.exists? }
      end

      def tenant_associations
        parents = @account_model ? Links.new(@account_model, @models).parents.reject(&:polymorphic?) : []
        parents.select { |association| Names::TENANT.match?(association.name) }
      end

      def tenant?(model)
        tenant_associations.any? { |association| association.klass.table_name == model.table_name }
      end

      private

      # A polymorphic parent may be of another class, and so none of them is needed.
      def required_parents(model)
        @required[model] ||= begin
          links = Links.new(model, @models)
          links.parents.select { |association| links.required?(association) }.reject(&:polymorphic?).map(&:klass).uniq
        end
      end

      # Its name can mislead, as a conference's sessions do.
      def best_empty?(model)
        return false unless Names::LEFT_EMPTY.match?(model.table_name)

        titled = @models.paged?(model) && model.column_names.include?("title")
        !titled && !needed_tables.include?(model.table_name)
      end

      # By the accounts, or by a table that has pages and no such name itself.
      def needed_tables
        @needed_tables ||= begin
          paged = @models.bases.select { |model| @models.paged?(model) && !Names::LEFT_EMPTY.match?(model.table_name) }
          [@account_model, *paged].compact.flat_map { |model| needs(model) }.map(&:table_name)
        end
      end
    end
  end
end
