# Adapts Rails 7.2's SQLite connections to many writers.
module SqliteConcurrency
  BUSY_SLEEP_SECONDS = 0.001
  BUSY_ATTEMPTS = 10_000

  # A deferred transaction that reads before it writes fails at once, without waiting, if another has written since.
  def begin_db_transaction
    internal_exec_query("BEGIN IMMEDIATE TRANSACTION", "TRANSACTION")
  end

  private

  # SQLite's own busy timeout sleeps holding Ruby's global lock, which the thread it waits for needs in order to commit.
  def configure_connection
    @raw_connection.busy_handler do |attempts|
      sleep BUSY_SLEEP_SECONDS
      attempts < BUSY_ATTEMPTS
    end
    super
  end
end

ActiveSupport.on_load(:active_record_sqlite3adapter) { prepend SqliteConcurrency }
