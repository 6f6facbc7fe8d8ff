# frozen_string_literal: true

module Railgauge
  module Datastores
    # One variant's copy of a PostgreSQL database, made anew from a template for every trial.
    class DatabaseCopy < Value
      attr_reader :server #: Postgres
      attr_reader :template #: String
      attr_reader :name #: String

      #: () -> void
      def reset = server.create(name, template:)

      # The same copy, with trials starting from what it holds now.
      #: () -> DatabaseCopy
      def kept = with(template: server.new_name.tap { |kept| server.create(kept, template: name) })

      #: () -> String
      def url = server.url_of(name)
    end
  end
end
