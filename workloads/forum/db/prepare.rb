require_relative "../config/environment"
require_relative "seed"

database = ActiveRecord::Base.connection_db_config
sqlite = database.adapter == "sqlite3"

if sqlite
  path = Rails.root.join(database.database)
  ActiveRecord::Base.connection_pool.disconnect!
  FileUtils.rm_f(["#{path}-wal", "#{path}-shm", path])
  FileUtils.mkdir_p(path.dirname)
elsif ActiveRecord::Base.lease_connection.tables.any?
  abort "The database #{database.database} already has tables. Point DATABASE_URL at an empty one."
end

ActiveRecord::Migration.verbose = false
load Rails.root.join("db/schema.rb")
Seed.new.insert

connection = ActiveRecord::Base.lease_connection
if sqlite
  connection.execute("VACUUM")
else
  # The seed chooses its own ids, which PostgreSQL's sequences do not notice.
  [User, Category, Topic, Post].each { |model| connection.reset_pk_sequence!(model.table_name) }
  connection.execute("VACUUM ANALYZE")
end

# Closing the last connection folds SQLite's log into the database, which leaves one file to copy.
ActiveRecord::Base.connection_pool.disconnect!
