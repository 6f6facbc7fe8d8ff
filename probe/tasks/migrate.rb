# frozen_string_literal: true

require "fileutils"
require "rake"
load File.expand_path("Rakefile")

module RailgaugeProbe
  # Brings a copy of the data to this revision's schema. It is given the migrations that only other revisions have:
  # the data may have been migrated to one of those, and then this revision would be measured with its index.
  module MigrateTask
    MIGRATIONS_FOLDER = "db/migrate"

    def self.run(foreign_migrations)
      undo(foreign_migrations)
      Rake::Task["db:migrate"].invoke
    end

    # Rails rolls back only what it finds in the app, so they are there for as long as that takes.
    def self.undo(migrations)
      FileUtils.mkdir_p(MIGRATIONS_FOLDER)
      FileUtils.cp(migrations, MIGRATIONS_FOLDER)
      names = migrations.map { |file| File.basename(file) }
      newest_first = names.sort_by(&:to_i).reverse
      task = down_task
      newest_first.each { |name| roll_back(task, name) }
      ENV.delete("VERSION")
      FileUtils.rm(names.map { |name| File.join(MIGRATIONS_FOLDER, name) })
    end

    # An app with several databases must name one.
    def self.down_task
      for_primary = "db:migrate:down:primary"
      Rake::Task[Rake::Task.task_defined?(for_primary) ? for_primary : "db:migrate:down"]
    end

    # A migration's name starts with its version.
    def self.roll_back(task, name)
      ENV["VERSION"] = name.to_i.to_s
      task.invoke
    rescue => error
      Record.announce("rollback_failed", "migration" => name, "errors" => Failure.chain(error))
    ensure
      task.reenable
    end
  end
end

RailgaugeProbe::MigrateTask.run(ARGV)
