# frozen_string_literal: true

module RailgaugeProbe
  module Guards
    # Sends the app to copies of its PostgreSQL databases, which the controller makes on the same server.
    module Postgres
      # One `name=value` or `name='value'` of a connection string.
      KEYWORD = /(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(\S*))/m

      unless RailgaugeProbe.on?("shared_database")
        # Every way of connecting with the pg gem goes through this method.
        Guards.wrap("PG::Connection", :parse_connect_args, singleton: true) do |original, arguments, _block|
          private_connection(original.call(*arguments))
        end

        # Rails loads and dumps structure.sql with psql and pg_dump, which it hands the database's name.
        Guards.wrap("ActiveRecord::Tasks::PostgreSQLDatabaseTasks", :run_cmd) do |original, arguments, _block|
          original.call(*naming_copies(arguments))
        end
      end

      # The name of each copy, by "host|port|name" of its original.
      def self.copies
        @copies ||= Hash[*RailgaugeProbe.list("copies")]
      end

      # Takes and gives a connection string, in which the last `dbname` wins.
      def self.private_connection(connection)
        return connection if copies.values.any? { |copy| connection.include?(copy) }

        fields = fields_of(connection)
        original = fields.values_at("host", "port", "dbname").join("|")
        copy = copies[original]
        Guards.refuse("PostgreSQL database", "original" => original, "connection" => fields) unless copy
        "#{connection} dbname='#{copy}'"
      end

      # A URL is not taken apart.
      def self.fields_of(connection)
        fields = {}
        return fields if connection.include?("://")

        connection.scan(KEYWORD) { |name, quoted, bare| fields[name] = bare || quoted.gsub(/\\(.)/m, '\1') }
        fields
      end

      # The same words, at any depth, with each original's name changed to its copy's.
      def self.naming_copies(words)
        words.map { |word| word.is_a?(Array) ? naming_copies(word) : copy_of(word) || word }
      end

      def self.copy_of(name)
        original = copies.keys.find { |key| key.split("|", 3).last == name }
        copies[original]
      end
    end
  end
end
