# frozen_string_literal: true

require "sequel"
Sequel.extension :migration

module RailgaugeProbe
  # Sequel's part of MigrateTask. Apps have no common task for it, so its migrators run on what the app connects to.
  module Migrations
    # One folder of migrations. Sequel counts them in one table, or lists them in another if they have timestamps.
    class Folder
      LAST_COUNTED_VERSION = 20_000_101

      attr_reader :path

      def initialize(path, task)
        @path = path
        @task = task
        @own_names = Dir.glob("#{path}/[0-9]*_*.rb").map { |file| File.basename(file) }
        @foreign = task.foreign.select { |migration| migration.folder == path }
        @timestamped = (@own_names + @foreign.map(&:name)).any? { |name| name.to_i > LAST_COUNTED_VERSION }
      end

      # Only timestamps tell which folder a database's record is of.
      def recorded_in?(database)
        @timestamped && (@own_names + @foreign.map(&:name)).any? { |name| applied?(database, name) }
      end

      def migrate(database)
        @foreign.each do |migration|
          next unless applied?(database, migration.name)

          own?(migration) ? @task.edited(migration) : roll_back(database, migration)
        end
        migrator.new(database, path, allow_missing_migration_files: true).run if pending?(database)
        @task.reached([path])
      end

      private

      def migrator
        @timestamped ? Sequel::TimestampMigrator : Sequel::IntegerMigrator
      end

      def own?(migration)
        @timestamped ? @own_names.include?(migration.name) : @own_names.map(&:to_i).include?(migration.version)
      end

      def pending?(database)
        !@own_names.all? { |name| applied?(database, name) }
      end

      def applied?(database, name)
        table = @timestamped ? :schema_migrations : :schema_info
        return false unless database.table_exists?(table)

        rows = database[table]
        @timestamped ? !rows.where(filename: name.downcase).empty? : rows.get(:version).to_i >= name.to_i
      end

      def roll_back(database, migration)
        @task.rolling_back(migration) do |folder|
          migrator.new(database, folder, target: migration.version - 1, allow_missing_migration_files: true).run
        end
      end
    end

    def self.run(task)
      databases = connect
      folders = (task.own_folders | task.foreign.map(&:folder)).map { |path| Folder.new(path, task) }
      folders.each do |folder|
        takers = databases.select { |database| folder.recorded_in?(database) }
        takers = without_record(databases) if takers.empty? && folders.one?
        takers.each { |database| folder.migrate(database) }
      end
    end

    # The only database that has had migrations, or else the only one.
    def self.without_record(databases)
      tables = [:schema_info, :schema_migrations]
      migrated = databases.select { |database| tables.any? { |table| database.table_exists?(table) } }
      [migrated, databases].find(&:one?) || []
    end

    def self.connect
      boot if File.file?("config.ru")
      Sequel.connect(ENV["DATABASE_URL"]) if Sequel::DATABASES.empty? && ENV["DATABASE_URL"]
      Sequel::DATABASES.uniq { |database| database.opts.values_at(:host, :port, :database) }
    end

    # An app may well fail on a schema that is not yet its own, but it has connected by then.
    def self.boot
      require "rack"
      Rack::Builder.parse_file(File.expand_path("config.ru"))
    rescue StandardError, ScriptError, SystemExit
      raise if Sequel::DATABASES.empty? && defined?(Rack)
    end
  end
end
