require File.expand_path("config/environment")

module RailgaugeProbe
  # Makes the copy of each test database an empty one with the app's schema. Whatever it was copied from, no row of that
  # can then reach the files that `init` writes.
  module TestDatabaseTask
    EXTENSIONS_TABLES = %w[spatial_ref_sys].freeze

    def self.run
      ::Rails.application.load_tasks
      ::ActiveRecord::Migration.verbose = false
      each_connection { |connection| drop_tables(connection) }
      ::Rake::Task[loadable_schema? ? "db:schema:load" : "db:migrate"].invoke
    end

    # Rails hands a structure.sql to psql or mysql, and only the kernel's fence leads those to the copy.
    def self.loadable_schema?
      return File.file?("db/schema.rb") unless structure?

      File.file?("db/structure.sql") && RailgaugeProbe.setting("guard") == "kernel"
    end

    def self.structure?
      owner = ::ActiveRecord.respond_to?(:schema_format) ? ::ActiveRecord : ::ActiveRecord::Base
      owner.schema_format.to_sym == :sql
    end

    def self.each_connection
      ::ActiveRecord::Base.configurations.configs_for(env_name: "test").each do |config|
        ::ActiveRecord::Base.establish_connection(config)
        yield ::ActiveRecord::Base.connection
      end
      ::ActiveRecord::Base.establish_connection(:test)
    end

    # A structure.sql makes its types and functions too, and fails on any that are there.
    def self.drop_tables(connection)
      tables = connection.tables - EXTENSIONS_TABLES
      return if tables.empty?
      return drop_schemas(connection) if structure? && connection.adapter_name =~ /postg/i

      connection.disable_referential_integrity do
        tables.each { |table| connection.drop_table(table, if_exists: true, force: :cascade) }
      end
    end

    def self.drop_schemas(connection)
      connection.schema_names.each { |name| connection.drop_schema(name) }
      connection.create_schema("public")
    end
  end
end

RailgaugeProbe::TestDatabaseTask.run if defined?(ActiveRecord::Base)
