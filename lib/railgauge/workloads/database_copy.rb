# frozen_string_literal: true

module Railgauge
  module Workloads
    # One variant's PostgreSQL database, made anew from a template for every trial.
    class DatabaseCopy < Value
      attr_reader :server #: Postgres
      attr_reader :template #: String
      attr_reader :name #: String

      #: () -> void
      def reset = server.create(name, template:)

      #: () -> Integer
      def port = server.port

      #: () -> Hash[String, String]
      def env = {"DATABASE_URL" => server.url_of(name)}
    end
  end
end
