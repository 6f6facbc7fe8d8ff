production:
  pool: <%= ENV.fetch("RAILS_MAX_THREADS", 5) %>
  # The reaper is a background thread, and its work would land in some action's time.
  reaping_frequency: 0
  # That table holds the time of seeding, so no two seeds would be alike.
  use_metadata_table: false
<% if ENV["DATABASE_URL"].blank? %>
  adapter: sqlite3
  database: storage/forum.sqlite3
  pragmas:
    journal_mode: wal
    # The data is thrown away after a trial, so waiting for the disk would only add noise.
    synchronous: "off"
<% end %>
