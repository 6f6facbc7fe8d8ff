# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # Chooses where a program's queries are counted: at Active Record and Sequel, or else at its driver. What it needs
    # for that is loaded only with them.
    module Libraries
      DRIVERS = %w[PG::Connection Mysql2::Client Trilogy SQLite3::Database].freeze

      @sequel = @active_record = false

      class << self
        # An app that has booted may still load one on first use.
        def watch
          watch_active_record if defined?(::ActiveRecord::Base)
          Guards.on_load("ActiveRecord::Base") { watch_active_record }
          Guards.on_load("Sequel::Database") { watch_sequel }
          DRIVERS.each { |driver| Guards.on_load(driver) { watch_drivers } }
          Guards.install_loaded
        end

        # The block becomes one of SequelQueries::WITNESSES.
        def on_sequel_query(&witness)
          watch_sequel
          SequelQueries::WITNESSES << witness
        end

        # Whether this event of Active Record's is of a query of Sequel's.
        def republished?(payload)
          @sequel && SequelQueries.republished?(payload)
        end

        private

        def watch_active_record
          return if @active_record

          @active_record = true
          ActiveSupport::Notifications.subscribe("sql.active_record", Spending::Queries)
          count_at_library
        end

        def watch_sequel
          Guards.install_loaded if require_relative "sequel_queries"
          @sequel = true
          count_at_library
        end

        def count_at_library
          Spending.measures(:db_time, :queries)
          RoundTrips.ledger = nil if Database.const_defined?(:RoundTrips, false)
        end

        def watch_drivers
          return if @active_record || defined?(::Sequel::Database)

          require_relative "ledger"
          Guards.install_loaded if require_relative "round_trips"
          Spending.measures(:db_time, :queries)
          RoundTrips.ledger = Ledger
        end
      end
    end
  end
end
