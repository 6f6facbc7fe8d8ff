# frozen_string_literal: true

require_relative "models"

module RailgaugeProbe
  module Seeds
    # Sets the counter caches of the parents of rows that were inserted without callbacks.
    module Counters
      def self.mend(model, rows)
        counted = Models.associations(model, :belongs_to).select(&:counter_cache_column).reject(&:polymorphic?)
        counted.each do |association|
          key = association.foreign_key
          counts = model.unscoped.where(key => rows.map { |row| row[key] }.compact.uniq).group(key).count
          counts.each do |id, count|
            parent = association.klass.unscoped.where(association.association_primary_key => id)
            parent.update_all(association.counter_cache_column => count)
          end
        end
      end
    end
  end
end
