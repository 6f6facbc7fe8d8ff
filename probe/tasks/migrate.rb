# frozen_string_literal: true

# Brings a copy of the data to this revision's schema. The arguments are the migrations that only other revisions have:
# the data may have been migrated to one of those, and then this revision would be measured with its index.
require "fileutils"
require "rake"
load File.expand_path("Rakefile")

foreign = ARGV.sort_by { |file| File.basename(file).to_i }.reverse
guests = foreign.map { |file| File.join("db/migrate", File.basename(file)) }
FileUtils.mkdir_p("db/migrate")
FileUtils.cp(foreign, "db/migrate")
down = Rake::Task[Rake::Task.task_defined?("db:migrate:down:primary") ? "db:migrate:down:primary" : "db:migrate:down"]

def roll_back(task, file)
  ENV["VERSION"] = File.basename(file).to_i.to_s
  task.invoke
rescue => error
  RailgaugeProbe::Record.announce("rollback_failed", "migration" => File.basename(file), "errors" => RailgaugeProbe::Failure.chain(error))
ensure
  task.reenable
end

guests.each { |file| roll_back(down, file) }
ENV.delete("VERSION")
FileUtils.rm(guests)
Rake::Task["db:migrate"].invoke
