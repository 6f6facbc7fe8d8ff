# frozen_string_literal: true

module RailgaugeProbe
  module Work
    module Mysql
      # A connection of the probe's own, through the app's driver, that sees the data as it was at one moment.
      class Snapshot
        # The controller waits a minute for an answer.
        OWN_OPTIONS = {read_timeout: 30, reconnect: false}.freeze
        # Without the last, MySQL tells of a table's latest write once a day. MariaDB passes over it.
        SETTINGS = [
          "SET NAMES utf8mb4",
          "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ",
          "SET SESSION lock_wait_timeout = 5 /*!80003 , information_schema_stats_expiry = 0 */"
        ].freeze

        def initialize(client, options)
          @client = client.new(options.merge(OWN_OPTIONS))
          @trilogy = @client.respond_to?(:query_with_flags)
          # Or a child of the app's would hang up as it exits.
          @client.automatic_close = false unless @trilogy
          SETTINGS.each { |setting| rows(setting) }
        end

        def renew
          rows("START TRANSACTION WITH CONSISTENT SNAPSHOT")
          rows("SAVEPOINT unlocked")
        end

        # A table that a transaction has read is locked against the app's DDL. This keeps the snapshot.
        def unlock
          rows("ROLLBACK TO SAVEPOINT unlocked")
        end

        # Each value is a string or nil.
        def rows(sql)
          result = @trilogy ? @client.query_with_flags(sql, 0) : @client.query(sql, as: :array, cast: false)
          result.to_a
        end
      end
    end
  end
end
