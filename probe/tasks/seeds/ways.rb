# frozen_string_literal: true

require_relative "counters"

module RailgaugeProbe
  module Seeds
    # The ways to store a row, the most faithful first. Each gives the record, or raises.
    module Ways
      # `source` is where its values come from, and `shortcut` what it leaves out.
      Way = Struct.new(:source, :shortcut, :store)

      FACTORY = Way.new("factories", nil, lambda do |_model, attributes, factory|
        FactoryBot.create(factory.name, attributes.symbolize_keys)
      end)

      MODEL = Way.new("the schema", nil, ->(model, attributes, _factory) { model.create!(attributes) })

      UNCHECKED = Way.new("the schema", "validations", lambda do |model, attributes, _factory|
        Ways.completed(model, attributes).tap { |record| record.save!(validate: false) }
      end)

      INSERT = Way.new("the schema", "validations and callbacks", lambda do |model, attributes, _factory|
        record = Ways.completed(model, attributes)
        row = record.attributes.slice(*record.changed & model.column_names)
        model.insert_all!([row])
        keys = row.select { |name, value| value.is_a?(Integer) || value.is_a?(String) || name == "created_at" }
        stored = model.unscoped.where(keys).last || model.unscoped.last
        Counters.mend(model, [stored])
        stored
      end)

      # Slugs and tokens are often set before validation.
      def self.completed(model, attributes)
        model.new(attributes).tap { |record| Problem.of { record.valid? } }
      end
    end
  end
end
