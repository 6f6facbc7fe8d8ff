# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Tells which tables Active Record writes to, in a database whose rows cannot be seen: MySQL, or one that is shared.
    module Statements
      WRITE = %r{\A\s*(?:/\*.*?\*/\s*)?(?:insert\s+(?:ignore\s+)?into|update|delete\s+from)\s+[`"]?(\w+)}imn
      BOOKKEEPING = /\A(?:solid_|good_job|delayed_jobs|sessions\z)|cache/n

      def self.report
        return if defined?(@subscribed) || !defined?(::ActiveRecord) || !defined?(::ActiveSupport::Notifications)

        @subscribed = true
        ::ActiveSupport::Notifications.subscribe("sql.active_record") { |*, payload| Work.watching { see(payload) } }
      end

      def self.see(payload)
        table = payload[:sql].to_s.b[WRITE, 1]
        return if table.nil? || table =~ BOOKKEEPING || payload[:exception] || rows_seen?(payload[:connection])

        Work.note("writes", "write to #{table}")
      end

      # Before Rails 6, a statement does not name its connection.
      def self.rows_seen?(connection)
        adapter = (connection || ::ActiveRecord::Base.connection).adapter_name
        adapter =~ /sqlite/i || (adapter =~ /postg/i && PostgresRows::SETTINGS.any?)
      end

      SOURCES << self
    end
  end
end
