# frozen_string_literal: true

require "digest/sha2"

module RailgaugeProbe
  module Rows
    # A digest of a SQLite database, of the library that reads it and of the code that grows it.
    class Fingerprint
      SETTINGS = %w[compile_options encoding page_size journal_mode auto_vacuum user_version application_id].freeze

      def initialize(database, fresh)
        @database = database
        @fresh = fresh
        @sum = Digest::SHA256.new
      end

      def with(inputs)
        schema = @database.rows("SELECT type, name, sql FROM sqlite_master ORDER BY rowid")
        [code, inputs.inspect, settings.inspect, schema.inspect].each { |part| @sum << Digest::SHA256.digest(part) }
        schema.each { |type, name, sql| add_rows(name, sql) if type == "table" && sql !~ /\ACREATE VIRTUAL/i }
        @sum.hexdigest
      end

      private

      def code
        Dir.chdir(File.dirname(__dir__)) { Dir.glob("**/*.rb").sort.map { |file| File.binread(file) }.join }
      end

      def settings
        [@database.value("SELECT sqlite_source_id()"), *SETTINGS.map { |name| @database.rows("PRAGMA #{name}") }]
      end

      # Marshal keeps the type and every bit of a value.
      def add_rows(name, sql)
        columns = @fresh.outline(@database, name) || ((sql =~ Sqlite::WITHOUT_ROWID) ? "*" : "rowid, *")
        order = "ORDER BY rowid" if sql !~ Sqlite::WITHOUT_ROWID
        @sum << Marshal.dump(name)
        all = "SELECT #{columns} FROM #{@database.quote(name)} NOT INDEXED #{order}"
        @database.each_row(all) { |row| @sum << Marshal.dump(row) }
      end
    end
  end
end
