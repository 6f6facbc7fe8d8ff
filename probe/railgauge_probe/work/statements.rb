# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Tells which tables Active Record writes to, where their rows cannot be seen, as in a database that is shared.
    module Statements
      WRITE = %r{\A\s*(?:/\*.*?\*/\s*)?(?:insert\s+(?:ignore\s+)?into|update|delete\s+from)\s+[`"]?(\w+)}imn
      BOOKKEEPING = /\A(?:solid_|good_job|delayed_jobs|sessions\z)|cache/n
      # A database and a table each. Only the thread that reports may use the probe's own connections.
      TO_MYSQL = []

      def self.report
        subscribe
        LOCK.synchronize { TO_MYSQL.shift(TO_MYSQL.size) }.uniq.each do |database, table|
          Work.watching_rows { note(table) unless MysqlRows.sees?(database, table) }
        end
      end

      def self.subscribe
        return if defined?(@subscribed) || !defined?(::ActiveRecord) || !defined?(::ActiveSupport::Notifications)

        @subscribed = true
        ::ActiveSupport::Notifications.subscribe("sql.active_record") { |*, payload| Work.watching { see(payload) } }
      end

      def self.see(payload)
        table = payload[:sql].to_s.b[WRITE, 1]
        return if table.nil? || table =~ BOOKKEEPING || payload[:exception]

        # Before Rails 6, a statement does not name its connection.
        connection = payload[:connection] || ::ActiveRecord::Base.connection
        case connection.adapter_name
        when /sqlite/i then nil
        when /postg/i then note(table) if PostgresRows::SETTINGS.empty?
        when /mysql|trilogy/i then LOCK.synchronize { TO_MYSQL << [database_of(connection), table] }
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
