# frozen_string_literal: true

module RailgaugeProbe
  module Database
    # SQLite has no round trips, so each run of a statement or of a batch stands for one.
    module Sqlite
      CONCURRENT = RailgaugeProbe.setting("mode") != "latency"

      # Every row comes by `step`, and only the first since a reset runs the statement.
      Guards.on_load("SQLite3::Statement") do |statement|
        Patch.apply(statement, :step, "") do |original|
          "return #{RoundTrips}.read { #{original} } if defined?(@railgauge_running) && @railgauge_running; " \
            "@railgauge_running = true; #{Sqlite}.run(@connection) { #{original} }"
        end
        Patch.apply(statement, :reset!, "") { |original| "@railgauge_running = false; #{original}" }
      end

      Guards.on_load("SQLite3::Database") do |database|
        [:execute, :execute_batch, :exec_batch].each { |name| RoundTrips.patch(database, name, "#{Sqlite}.run(self)") }
      end

      # A transaction locks all of SQLite's database, where it would lock a server's rows. Other users would fail or
      # stall on a lock that is held through its waits, so under load those are made up for once it has ended.
      def self.run(database)
        return yield if RoundTrips::TIMER.running?
        return RoundTrips.query { yield } unless CONCURRENT && database.transaction_active?

        database.instance_variable_set(:@railgauge_owed, owed_by(database) + 1)
        begin
          RoundTrips.make(0, 1) { yield }
        ensure
          make_up(database) unless database.transaction_active?
        end
      end

      def self.owed_by(database)
        database.instance_variable_get(:@railgauge_owed).to_i
      end

      def self.make_up(database)
        RoundTrips.make(database.remove_instance_variable(:@railgauge_owed), 0) {}
      end
      private_class_method :owed_by, :make_up
    end
  end
end
