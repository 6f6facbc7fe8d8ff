# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Tells which tables Active Record and Sequel write to, where their rows cannot be seen, as in a shared database.
    module Statements
      WRITE = %r{\A\s*(?:/\*.*?\*/\s*)?(?:insert\s+(?:ignore\s+)?into|update|delete\s+from)\s+[`"]?(\w+)}imn
      BOOKKEEPING = /\A(?:solid_|good_job|delayed_jobs|sessions\z)|cache/n
      # A database and a table each. Only the thread that reports may use the probe's own connections.
      TO_MYSQL = []

      def self.report
        subscribe
        watch_sequel
        LOCK.synchronize { TO_MYSQL.shift(TO_MYSQL.size) }.uniq.each do |database, table|
          Work.watching_rows { note(table) unless MysqlRows.sees?(database, table) }
        end
      end

      def self.subscribe
        return if defined?(@subscribed) || !defined?(::ActiveRecord) || !defined?(::ActiveSupport::Notifications)

        @subscribed = true
        ::ActiveSupport::Notifications.subscribe("sql.active_record") { |*, payload| Work.watching { see(payload) } }
      end

      # Active Record tells of a database that uses its connection.
      def self.watch_sequel
        return if defined?(@watches_sequel) || !defined?(::Sequel::Database)

        @watches_sequel = true
        Database::Libraries.on_sequel_query do |sql, _seconds, database|
          table = written_table(sql)
          next if table.nil? || database.respond_to?(:activerecord_model)

          Work.watching { see_write(table, database.database_type.to_s) { database.opts[:database] } }
        end
      end

      def self.written_table(sql)
        table = sql.to_s.b[WRITE, 1]
        table unless table =~ BOOKKEEPING
      end

      def self.see(payload)
        table = written_table(payload[:sql])
        return if table.nil? || payload[:exception]

        # Before Rails 6, a statement does not name its connection.
        connection = payload[:connection] || ::ActiveRecord::Base.connection
        see_write(table, connection.adapter_name) { database_of(connection) }
      end

      # The block gives the name of the database.
      def self.see_write(table, product)
        case product
        when /sqlite/i then nil
        when /postg/i then note(table) if PostgresRows::SETTINGS.empty?
        when /mysql|trilogy/i then LOCK.synchronize { TO_MYSQL << [yield, table] }
        else note(table)
        end
      end

      def self.database_of(connection)
        connection.instance_variable_get(:@config)[:database]
      end

      def self.note(table)
        Work.note("writes", "write to #{table}")
      end

      SOURCES << self
    end
  end
end
