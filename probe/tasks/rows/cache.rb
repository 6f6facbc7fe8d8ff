# frozen_string_literal: true

require "digest/sha2"

module RailgaugeProbe
  module Rows
    # Takes a grown SQLite database from the controller's cache, if all that it depends on is the same. A server's has
    # no such short cut: loading its rows takes as long as making them.
    class Cache
      # Rails notes there when it made the database.
      TIMELESS = {"ar_internal_metadata" => '"key", value'}.freeze
      SETTINGS = %w[compile_options encoding page_size journal_mode auto_vacuum user_version application_id].freeze

      # `inputs` are all that the growth depends on, beside the database and this code.
      def initialize(folder, database, inputs)
        @folder = folder
        @database = database
        @inputs = inputs
      end

      # Gives the fields of the controller's GrowthReport.
      def fetch(growth)
        return growth.call unless @database.is_a?(Sqlite)

        key = digest
        return {"key" => key} if restore(File.join(@folder, key, "data"))

        report = growth.call
        worth_keeping = growth.repeatable? && report["after"].any? && @database.gather
        worth_keeping ? report.merge("key" => key, "file" => @database.file) : report
      end

      private

      # Opening it where it lies would leave a copy among the app's files.
      def restore(entry)
        return false unless File.file?(entry)

        copy = File.join(ENV["TMPDIR"], "railgauge-rows")
        IO.copy_stream(entry, copy)
        @database.restore(copy).tap { @database.gather }
      ensure
        File.delete(copy) if copy && File.exist?(copy)
      end

      def digest
        sum = Digest::SHA256.new
        [code, @inputs.inspect, settings.inspect].each { |part| sum << Digest::SHA256.digest(part) }
        schema = @database.rows("SELECT type, name, sql FROM sqlite_master ORDER BY rowid")
        sum << schema.inspect
        schema.each { |type, name, sql| add_rows(sum, name, sql) if type == "table" && sql !~ /\ACREATE VIRTUAL/i }
        sum.hexdigest
      end

      def code
        Dir.chdir(__dir__) { Dir.glob("**/*.rb").sort.map { |file| File.binread(file) }.join }
      end

      def settings
        [@database.value("SELECT sqlite_source_id()"), *SETTINGS.map { |name| @database.rows("PRAGMA #{name}") }]
      end

      # Marshal keeps the type and every bit of a value.
      def add_rows(sum, name, sql)
        columns = TIMELESS.fetch(name) { (sql =~ /\bWITHOUT\s+ROWID\b/i) ? "*" : "rowid, *" }
        sum << Marshal.dump(name)
        all = "SELECT #{columns} FROM #{@database.quote(name)} NOT INDEXED"
        @database.each_row(all) { |row| sum << Marshal.dump(row) }
      end
    end
  end
end
