# frozen_string_literal: true

module RailgaugeProbe
  module RoutesTask
    # What a path needs to know of an Active Record model. It holds no value of any row.
    class Model
      TEXT_TYPES = [:string, :text].freeze
      # Changing these could lock a user out, or break a link.
      FRAGILE_FIELD = /password|mail|login|username|slug|token|key|digest|type|state|status|url|role|code|_id\z/
      PROSE_FIELDS = %w[title subject name body content description text comment].freeze
      HANDLES = %w[slug short_id identifier permalink public_id uuid handle username].freeze
      # Columns that tell the rows which anyone may see.
      FALSE_IF_VISIBLE = /\A(is_)?(deleted|hidden|private|draft|archived|banned|moderated|spam|removed)\z/
      TRUE_IF_VISIBLE = /\A(is_)?(published|public|visible|active|activated|approved)\z/
      NULL_IF_VISIBLE = /\A((deleted|discarded|archived|banned|hidden|removed|suspended)_(at|on)|merged_\w+_id)\z/

      def self.classes
        return [] unless defined?(ActiveRecord::Base)

        ActiveRecord::Base.descendants.select { |model| usable?(model) }.sort_by(&:name)
      end

      # A gem's model may want a database that the app does not have.
      def self.usable?(model)
        named = model.name && model.name.safe_constantize.equal?(model)
        named && !model.abstract_class? && model.table_exists? && model.primary_key.is_a?(String)
      rescue ActiveRecord::ActiveRecordError
        false
      end

      # By name, the class of each association of that kind that has one.
      def self.associations(model, kind)
        model.reflect_on_all_associations(kind).each_with_object({}) do |association, classes|
          target = class_of(association)
          classes[association.name.to_s] = target if target
        end
      end

      def self.class_of(association)
        association.klass unless association.polymorphic?
      rescue NameError, ArgumentError, ActiveRecord::ActiveRecordError
        nil
      end

      def initialize(model, account_model)
        @model = model
        @account_model = account_model
      end

      def report
        {
          "name" => @model.name,
          "words" => words,
          "key" => @model.primary_key,
          "columns" => @model.column_names,
          "handles" => handles,
          "parents" => Model.associations(@model, :belongs_to).transform_values(&:name),
          "visible" => visible,
          "owned" => owned,
          "empty" => !@model.unscoped.exists?,
          "param" => @model.model_name.param_key,
          "field" => field
        }
      end

      private

      # What a path or a controller may call it.
      def words
        name = @model.model_name
        own = Controller.folders.any? { |folder| File.file?("#{folder}/#{@model.name.underscore}.rb") }
        [name.singular, name.plural, *([name.element, name.element.pluralize] if own)].uniq
      end

      # What may stand for a row beside its `to_param`.
      def handles
        plain = @model.instance_method(:to_param).owner == ActiveRecord::Integration
        (HANDLES & @model.column_names).first(1) + (plain ? [] : [@model.primary_key])
      end

      def visible
        @model.columns.each_with_object({}) do |column, conditions|
          flag = column.type == :boolean
          conditions[column.name] = nil if column.name =~ NULL_IF_VISIBLE
          conditions[column.name] = true if flag && column.name =~ TRUE_IF_VISIBLE
          conditions[column.name] = (column.null ? [false, nil] : false) if flag && column.name =~ FALSE_IF_VISIBLE
        end
      end

      # Ruby for the rows of one account.
      def owned
        return unless @account_model
        return "#{@model.name}.where(#{@model.primary_key}: account)" if @account_model <= @model

        collections = Model.associations(@account_model, :has_many).select { |_, target| target == @model }.keys
        collection = (collections & words).first
        owner, = Model.associations(@model, :belongs_to).find { |_, target| @account_model <= target }
        return "#{@model.name}.where(#{owner}: account)" if owner && !collection

        "account.#{collection || collections.first}" if collections.any?
      end

      # A text that is safe to change.
      def field
        names = @model.columns.select { |column| TEXT_TYPES.include?(column.type) }.map(&:name)
        (PROSE_FIELDS & names).first || names.find { |name| name !~ FRAGILE_FIELD }
      end
    end
  end
end
