# frozen_string_literal: true

require_relative "ledger"
require_relative "patch"
require_relative "timer"

module RailgaugeProbe
  module Database
    # Sees Sequel's queries where every adapter logs them. A logger would have their text built, and slow them.
    module SequelQueries
      TIMER = Timer.new(:railgauge_sequel_started)
      # Each is called with the text, the seconds and the Sequel::Database of every query that does not fail.
      WITNESSES = []

      def self.run(sql, database)
        return yield if TIMER.running?

        mark = Ledger.mark
        TIMER.start
        begin
          yield
        rescue => failure
          raise
        ensure
          seconds = TIMER.stop
          Ledger.book(seconds, 1, mark)
          WITNESSES.each { |witness| witness.call(sql, seconds, database) } unless failure
        end
      end

      # Whether an event of Active Record's tells of one of them again, as sequel-activerecord_connection has it do.
      def self.republished?(payload)
        payload[:name] == "Sequel" || TIMER.running?
      end

      Guards.on_load("Sequel::Database") do |database|
        Patch.apply(database, :log_connection_yield, "sql, connection, arguments = nil, &block") do |original|
          "#{SequelQueries}.run(sql, self) { #{original}(sql, connection, arguments, &block) }"
        end
      end

      # This adapter alone hands the program its rows while the query is being logged.
      Guards.on_load("Sequel::SQLite::Dataset") do |dataset|
        Patch.apply(dataset, :fetch_rows, "sql") do |original|
          "#{original}(sql) { |row| #{SequelQueries}::TIMER.paused { yield row } }"
        end
      end
    end
  end
end
