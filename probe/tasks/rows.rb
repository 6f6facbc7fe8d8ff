# frozen_string_literal: true

require_relative "rows/parts"

module RailgaugeProbe
  # Grows the copies of the program's databases, and announces what came of each.
  #
  #   rows.rb CACHE_FOLDER CACHE_BYTES COPY_COUNT [TABLE SIZE]...
  #
  # A table grows by repeats of the rows that it has. The rows of one repeat refer to their parents' rows of the same
  # repeat, so the shape of the data stays. Repeat 0 is the original rows.
  module Rows
    # MySQL loads rows no sooner than it makes them.
    CACHES = {Sqlite => SqliteCache, Postgres => PostgresCache}.freeze

    def self.run(cache_folder, cache_bytes, copy_count, *sizes)
      wishes = Hash[*sizes]
      databases = Discovery.databases
      models = Models.new
      shelf = Entry::Shelf.new(cache_folder, cache_bytes.to_i, [wishes.sort, models.to_a])
      databases.each do |database|
        growth = Growth.new(database, models, wishes, copy_count.to_i)
        cache = CACHES[database.class]
        Record.announce("grown", (cache ? cache.new(database, growth, shelf) : growth).call)
      end
    end
  end
end

RailgaugeProbe::Rows.run(*ARGV.slice!(0..-1))
