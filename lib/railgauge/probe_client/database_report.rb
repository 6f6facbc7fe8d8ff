# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # A Rails app's databases, as probe/tasks/databases.rb reports them.
    class DatabaseReport < Reading
      # By name, in the order of the file.
      attr_reader :development #: Hash[String, DatabaseSettings]
      attr_reader :production #: Hash[String, DatabaseSettings]
      # Whether its adapters stand on Java's drivers, as they all do on JRuby.
      attr_reader :jdbc #: bool

      # @rbs override
      def self.stored_fields(object)
        development = settings_by_name(object["development"])
        {development:, production: settings_by_name(object["production"]), jdbc: object["jdbc"] == true}
      end

      #: (Hash[String, json_object]?) -> Hash[String, DatabaseSettings]
      def self.settings_by_name(entries) = entries.to_h.transform_values { |entry| DatabaseSettings.from_stored(entry) }

      private_class_method :settings_by_name

      #: () -> Array[String]
      def passwords = (development.values + production.values).filter_map(&:password)
    end
  end
end
