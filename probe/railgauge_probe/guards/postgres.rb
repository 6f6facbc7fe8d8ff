# frozen_string_literal: true

require_relative "../database_copies"
require_relative "../fence/refusals"
require_relative "../fence/vouchers"
require_relative "../postgres_statements"
require_relative "../postgres_target"
require_relative "../user_servers"

module RailgaugeProbe
  module Guards
    # Sends the app to copies of its PostgreSQL databases, which the controller makes on the same server.
    module Postgres
      COPIES = DatabaseCopies.of("PostgreSQL")
      SENDING = %w[exec query exec_params].flat_map { |name| [name, "async_#{name}", "sync_#{name}"] } +
        %w[send_query send_query_params]

      # Every way of connecting with the pg gem goes through this method.
      Guards.wrap("PG::Connection", :parse_connect_args, singleton: true) do |original, arguments, _block|
        private_connection(original.call(*arguments))
      end

      # Which of these dials depends on the gem's version.
      [:connect_to_hosts, :connect_start, :sync_connect, :initialize].each do |name|
        Guards.wrap("PG::Connection", name, singleton: name != :initialize) do |original, arguments, block|
          Fence::Vouchers.connecting { original.call(*arguments, &unvouched(block)) }
        end
      end

      # Rails reconnects this way.
      [:reset, :async_reset, :sync_reset].each do |name|
        Guards.wrap("PG::Connection", name) do |original, arguments, _block|
          Fence::Vouchers.connecting do
            Fence::Vouchers.vouch if COPIES.any? { |copy| copy.name == original.receiver.db }
            original.call(*arguments)
          end
        end
      end

      # Rails loads and dumps structure.sql with psql and pg_dump, which it hands the database's name.
      Guards.wrap("ActiveRecord::Tasks::PostgreSQLDatabaseTasks", :run_cmd) do |original, arguments, _block|
        original.call(*naming_copies(arguments))
      end

      # Only in the programs that are watched, as set-up and the pilot are, so that a timed query pays nothing.
      if COPIES.any? && RailgaugeProbe.on?("watch_writes")
        SENDING.each do |name|
          Guards.wrap("PG::Connection", name.to_sym) do |original, arguments, block|
            check_statement(original.receiver, arguments.first)
            original.call(*arguments, &block)
          end
        end
      end

      def self.check_statement(connection, sql)
        database = (PostgresStatements.changed_databases(sql) - COPIES.map(&:name)).first if sql.is_a?(String)
        return unless database

        copy = COPIES.find { |each| each.name == connection.db }
        return unless copy

        server = copy.address.empty? ? "#{copy.host}/.s.PGSQL.#{copy.port}" : UserServers.address(copy.host, copy.port)
        Fence::Refusals.announce("connect", server) { {"database" => database} }
        raise Refused, %(Railgauge lets no trial create, alter or drop the database "#{database}" at #{server})
      end

      # Takes and gives a connection string. It names the copy's server too, whichever the app's settings name.
      def self.private_connection(connection)
        target = PostgresTarget.new(connection)
        target.database = DatabaseCopies.as_meant(target.database)
        copy = DatabaseCopies.find(COPIES, target.key, target.database, target.servers)
        return connection if !copy && UserServers.database?(target.addresses)

        Guards.refuse("PostgreSQL database", "original" => target.key, "connection" => target.fields) unless copy
        Guards.refuse("PostgreSQL replication stream") if target.replication?
        Fence::Vouchers.vouch
        target.leading_to(copy)
      end

      # The app's own block runs once the connection is made.
      def self.unvouched(block)
        return unless block

        proc do |connection|
          Fence::Vouchers.withdraw
          block.call(connection)
        end
      end

      # The same words, at any depth, with each original's name changed to its copy's.
      def self.naming_copies(words)
        words.map { |word| word.is_a?(Array) ? naming_copies(word) : name_of_copy(word) || word }
      end

      def self.name_of_copy(word)
        copy = DatabaseCopies.named(word, COPIES) if word.is_a?(String)
        copy.name if copy
      end
    end
  end
end
