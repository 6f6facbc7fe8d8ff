# frozen_string_literal: true

require_relative "rows/parts"

module RailgaugeProbe
  # Grows the copies of the program's databases, and announces what came of each.
  #
  #   rows.rb CACHE_FOLDER COPY_COUNT [TABLE SIZE]...
  #
  # A table grows by repeats of the rows that it has. The rows of one repeat refer to their parents' rows of the same
  # repeat, so the shape of the data stays. Repeat 0 is the original rows.
  module Rows
    def self.run(cache_folder, copy_count, *sizes)
      wishes = Hash[*sizes]
      databases = Discovery.databases
      models = Models.new
      databases.each do |database|
        growth = Growth.new(database, models, wishes, copy_count.to_i)
        cache = Cache.new(cache_folder, database, [wishes.sort, models.to_a])
        Record.announce("grown", cache.fetch(growth))
      end
    end
  end
end

RailgaugeProbe::Rows.run(*ARGV.slice!(0..-1))
