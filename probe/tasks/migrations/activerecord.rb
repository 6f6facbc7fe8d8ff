# frozen_string_literal: true

require "rake"

module RailgaugeProbe
  # Active Record's part of MigrateTask: it rolls back in each database, and leaves the rest to `rake db:migrate`.
  module Migrations
    # One of the app's databases. With only one, the configuration is nil and the app's own connection serves.
    class Database
      def initialize(configuration)
        @configuration = configuration
      end

      def connect
        ActiveRecord::Base.establish_connection(@configuration) if @configuration
      end

      def paths
        @paths ||= Array(configured_paths || ActiveRecord::Migrator.migrations_paths).map do |path|
          File.expand_path(path.to_s)
        end
      end

      # Subfolders count, and a path may be a pattern.
      def takes?(folder)
        paths.flat_map { |path| [path, *Dir.glob(path)] }.any? do |path|
          "#{File.expand_path(folder)}/".start_with?("#{path}/")
        end
      end

      def own_versions
        files = paths.flat_map { |path| Dir.glob("#{path}/**/[0-9]*_*.rb") }
        files.map { |file| File.basename(file).to_i }
      end

      def applied_versions
        (context(paths) || ActiveRecord::Migrator).get_all_versions
      rescue ActiveRecord::NoDatabaseError
        []
      end

      def roll_back(folder, version)
        alone = context([folder])
        alone ? alone.run(:down, version) : ActiveRecord::Migrator.run(:down, [folder], version)
      end

      private

      def configured_paths
        base = ActiveRecord::Base
        settings = base.respond_to?(:connection_db_config) ? base.connection_db_config.configuration_hash : nil
        (settings || base.connection_config)[:migrations_paths]
      end

      # Nil before Rails 5.2. From 6.0 to 7.0 it must be told of its table.
      def context(folders)
        return unless defined?(ActiveRecord::MigrationContext)

        connection = ActiveRecord::Base.connection if ActiveRecord::VERSION::STRING.to_f.between?(6.0, 7.0)
        ActiveRecord::MigrationContext.new(*[folders, connection && connection.schema_migration].compact)
      end
    end

    def self.run(task)
      return unless load_tasks

      databases = configurations.map { |configuration| Database.new(configuration) }
      each_connected(databases) { |database| task.reached(task.own_folders.select { |path| database.takes?(path) }) }
      each_connected(databases) { |database| undo(task, database, databases - [database]) }
      databases.first.connect
      Rake::Task["db:migrate"].invoke
    end

    def self.load_tasks
      return false unless File.file?("Rakefile")

      load File.expand_path("Rakefile")
      return false unless Rake::Task.task_defined?("db:migrate")

      %w[environment db:load_config].each { |name| Rake::Task[name].invoke if Rake::Task.task_defined?(name) }
      true
    end

    # The primary one comes first.
    def self.configurations
      all = ActiveRecord::Base.configurations
      return [nil] unless all.respond_to?(:configs_for)

      present = all.configs_for(env_name: ActiveRecord::ConnectionHandling::DEFAULT_ENV.call.to_s)
      return [nil] if present.size < 2

      usable = present.map { |each| each.respond_to?(:configuration_hash) ? each : each.config }
      primary, others = usable.partition { |each| each.respond_to?(:name) && each.name == "primary" }
      primary + others
    end

    def self.each_connected(databases)
      databases.each do |database|
        database.connect
        yield database
      end
    end

    # A folder that no database takes may have joined this one's `migrations_paths` in the other revision.
    def self.undo(task, database, others)
      possible = task.foreign.select do |migration|
        database.takes?(migration.folder) || others.none? { |other| other.takes?(migration.folder) }
      end
      return if possible.empty?

      applied = database.applied_versions
      own = database.own_versions
      possible.select { |migration| applied.include?(migration.version) }.uniq(&:version).each do |migration|
        if !own.include?(migration.version)
          task.rolling_back(migration) { |folder| database.roll_back(folder, migration.version) }
        elsif database.takes?(migration.folder)
          task.edited(migration)
        end
      end
    end
  end
end
