# frozen_string_literal: true

module RailgaugeProbe
  module Rows
    # Takes a grown SQLite database from the controller's cache, if all that it depends on is the same. A database on a
    # server is grown in every run.
    class Cache
      # `inputs` are all that the growth depends on, beside the database and this code.
      def initialize(folder, database, inputs)
        @folder = folder
        @database = database
        @inputs = inputs
      end

      # Gives the fields of the controller's GrowthReport.
      def fetch(growth)
        return growth.call unless @database.is_a?(Sqlite)

        fresh = FreshValues.new(growth.tables)
        key = Fingerprint.new(@database, fresh).with(@inputs)
        return {"key" => key} if restore(File.join(@folder, key, "data"), fresh)

        report = growth.call
        worth_keeping = growth.repeatable? && report["after"].any? && @database.gather
        worth_keeping ? report.merge("key" => key, "file" => @database.file) : report
      end

      private

      def restore(entry, fresh)
        return false unless File.file?(entry)

        open_copy(entry) { |grown| fresh.carry(@database, grown) && @database.become(grown) }
      end

      def open_copy(entry)
        file = File.join(ENV["TMPDIR"], "railgauge-rows")
        IO.copy_stream(entry, file)
        connection = ::SQLite3::Database.new(file)
        yield Sqlite.new(connection).tap(&:begin_session)
      ensure
        connection.close if connection
        File.delete(file) if File.exist?(file)
      end
    end
  end
end
