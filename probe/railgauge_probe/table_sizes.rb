# frozen_string_literal: true

module RailgaugeProbe
  # How full the tables are that the app has queried through Active Record. Only a pilot asks, once it has ended.
  module TableSizes
    MOST_COUNTED = 5

    def self.report
      models = Guards.loaded_constant("ActiveRecord::Base") ? ActiveRecord::Base.descendants : []
      sizes = models.select { |model| queried?(model) && own?(model) }.map { |model| size_of(model) }
      {"tables" => sizes.compact}
    end

    # A model makes this for its first query, so nothing has to watch the queries.
    def self.queried?(model)
      model.instance_variable_defined?(:@arel_table) && !model.instance_variable_get(:@arel_table).nil?
    end

    # Not those of Rails and of gems, such as a queue's.
    def self.own?(model)
      !model.name.nil? && File.file?("app/models/#{model.name.underscore}.rb")
    end

    # Nil if it cannot be counted, as outside a tenant.
    def self.size_of(model)
      rows = model.base_class.unscoped.limit(MOST_COUNTED)
      model.connection_pool.with_connection { [model.table_name, rows.count(:all)] }
    rescue
      nil
    end
  end
end
