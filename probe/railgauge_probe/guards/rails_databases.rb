# frozen_string_literal: true

require_relative "../replicas"

module RailgaugeProbe
  module Guards
    # Leads an app with several databases to the right copies, whatever its adapter.
    module RailsDatabases
      Guards.wrap("ActiveRecord::DatabaseConfigurations", :initialize) do |original, arguments, _block|
        written = entries_in(arguments.first)
        name_first_entry(written)
        original.call(*arguments)
        Replicas.new(original.receiver, environment).pair_by_settings(written) if written.any?
      end

      Guards.wrap("ActiveRecord::ConnectionHandling", :connects_to) do |original, arguments, _block|
        given = arguments.first || {}
        replicas = Replicas.new(::ActiveRecord::Base.configurations, environment)
        [given[:database], *(given[:shards] || {}).values].compact.each do |names|
          replicas.pair_by_roles(names, role(:writing_role), role(:reading_role))
        end
        original.call(*arguments)
      end

      # By name, those of this environment. One database alone has no name.
      def self.entries_in(configurations)
        entries = configurations[environment] if configurations.is_a?(Hash)
        (entries.is_a?(Hash) && entries.values.all? { |entry| entry.is_a?(Hash) }) ? entries : {}
      end

      # Rails gives DATABASE_URL only to an entry that is named "primary", although the first one serves as that.
      def self.name_first_entry(entries)
        url = ENV["DATABASE_URL"]
        return if url.nil? || entries.key?("primary") || entries.values.any? { |entry| entry["url"] == url }

        name, _entry = entries.find { |_name, entry| !entry["replica"] }
        ENV["#{name.upcase}_DATABASE_URL"] ||= url if name
      end

      def self.environment
        ::ActiveRecord::ConnectionHandling::DEFAULT_ENV.call.to_s
      end

      # These were Base's until Rails 7.
      def self.role(name)
        (::ActiveRecord.respond_to?(name) ? ::ActiveRecord : ::ActiveRecord::Base).public_send(name)
      end
    end
  end
end
