# frozen_string_literal: true

require "uri"
require_relative "../../railgauge_probe/database_copies"

module RailgaugeProbe
  module Rows
    # Finds the databases that a program uses, by loading it. Only those that are Railgauge's own copies count.
    module Discovery
      DRIVERS = {
        "SQLite3::Database" => Sqlite, "PG::Connection" => Postgres, "Mysql2::Client" => Mysql, "Trilogy" => Mysql
      }.freeze
      # The entries of database.yml that hold only Rails' own tables.
      RAILS_OWN = %w[queue cache cable].freeze
      SQLITE_FILES = "**/*.{sqlite3,sqlite,db}"

      def self.databases
        load_program
        found = copies_among(of_active_record + of_sequel)
        found = copies_among(open_connections) if found.empty?
        found.empty? ? copies_among(unopened) : found
      end

      def self.load_program
        if File.file?("config/environment.rb")
          require File.expand_path("config/environment")
        elsif File.file?("config.ru")
          require "rack"
          ::Rack::Builder.parse_file(File.expand_path("config.ru"))
        end
        load_models
      end

      # Those that did load still tell what they know.
      def self.load_models
        ::Rails.application.eager_load! if defined?(::Rails.application)
      rescue StandardError, ScriptError
        nil
      end

      def self.copies_among(connections)
        databases = connections.map do |connection|
          name, kind = DRIVERS.find { |driver, _kind| connection.class.ancestors.map(&:name).include?(driver) }
          kind.new(connection) if name
        end
        databases.compact.select { |database| usable?(database) }.uniq(&:identity).sort_by(&:identity)
      end

      # A connection may be closed.
      def self.usable?(database)
        database.copy?
      rescue
        false
      end

      def self.of_active_record
        return [] unless defined?(::ActiveRecord::Base)

        pools = [::ActiveRecord::Base, *::ActiveRecord::Base.descendants].map { |model| pool_of(model) }.compact.uniq
        pools.select { |pool| wanted?(pool) }.map { |pool| pool.checkout.tap(&:verify!).raw_connection }
      end

      # One without `database_tasks` is another program's, which the trials may never open.
      def self.wanted?(pool)
        return true unless pool.respond_to?(:db_config)

        !RAILS_OWN.include?(pool.db_config.name) && pool.db_config.configuration_hash.fetch(:database_tasks, true)
      end

      def self.pool_of(model)
        model.connection_pool
      rescue ::ActiveRecord::ConnectionNotEstablished
        nil
      end

      def self.of_sequel
        defined?(::Sequel::DATABASES) ? ::Sequel::DATABASES.map { |database| database.synchronize { |raw| raw } } : []
      end

      def self.open_connections
        classes = DRIVERS.keys.map { |name| Guards.loaded_constant(name) }.compact
        all = classes.flat_map { |driver| ObjectSpace.each_object(driver).to_a }
        all.reject { |connection| connection.respond_to?(:readonly?) && connection.readonly? }
      end

      # Of a script, or an app that connects only when it is asked for a page.
      def self.unopened
        url = ENV["DATABASE_URL"].to_s
        return [::PG.connect(url)] if url.start_with?("postgres") && driver?("pg")
        return mysql_clients(URI.parse(url)) if url.start_with?("mysql", "trilogy")

        files = Dir.glob(SQLITE_FILES).select { |file| File.file?(file) && File.binread(file, 6) == "SQLite" }
        (files.any? && driver?("sqlite3")) ? files.map { |file| ::SQLite3::Database.new(file) } : []
      end

      def self.mysql_clients(url)
        given = {host: url.host, username: url.user, password: url.password, database: File.basename(url.path)}
        options = given.select { |_name, text| text }
        options.each { |name, text| options[name] = URI::DEFAULT_PARSER.unescape(text) }
        options[:port] = url.port || 3306
        return [::Mysql2::Client.new(options)] if driver?("mysql2")

        driver?("trilogy") ? [::Trilogy.new(options)] : []
      end

      def self.driver?(name)
        require name
        true
      rescue LoadError
        false
      end
    end
  end
end
