# frozen_string_literal: true

module Railgauge
  module Onboarding
    # A Rails app's databases, as probe/tasks/databases.rb reports them.
    class DatabaseReport < Value
      # By name, the primary one first.
      attr_reader :development #: Hash[String, DatabaseSettings]
      attr_reader :production #: Hash[String, DatabaseSettings]

      #: (Hash[String, untyped]) -> DatabaseReport
      def self.from_probe(event)
        development, production = event.values_at("development", "production").map do |databases|
          databases.to_h.transform_values do |entry|
            # YAML makes a number of a port, and of a password that looks like one.
            DatabaseSettings.from_stored(entry.compact.transform_values(&:to_s))
          end
        end
        new(development:, production:)
      end
    end
  end
end
