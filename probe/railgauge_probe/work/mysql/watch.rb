# frozen_string_literal: true

require_relative "snapshot"
require_relative "table"

module RailgaugeProbe
  module Work
    module Mysql
      # Notes what has changed in one copy from one look to the next. A snapshot shows the writes of all the trial's
      # processes, so only the one that has a lock on the server tells of them.
      class Watch
        OWN = "table_schema = DATABASE()"
        # Only InnoDB keeps snapshots. It knows no time for a partitioned table, and only whole seconds for the others.
        TABLES = "SELECT table_name, update_time, update_time >= NOW() - INTERVAL 1 SECOND " \
          "OR create_options LIKE '%partitioned%' FROM information_schema.tables WHERE #{OWN} AND engine = 'InnoDB'"
        COLUMNS = "SELECT table_name, column_name, data_type, column_key FROM information_schema.columns " \
          "WHERE #{OWN} ORDER BY ordinal_position"

        # The block connects.
        def initialize(name, &connect)
          @locking = "SELECT GET_LOCK('#{name}_work', 0)"
          @latest = connect.call
          @leading = take_lock
          @earlier = connect.call if @leading
          @tables = {}
          @write_times = {}
          written_tables
          [@earlier, @latest].each(&:renew) if @leading
          @unsettled = written_tables
        end

        def note_changes
          return follow unless @leading

          @earlier, @latest = @latest, @earlier
          @latest.renew
          unlocking { suspects.each { |table| note(table) } }
        end

        def sees?(name)
          written_tables unless @leading || @tables.key?(name)
          @tables.key?(name) && unlocking { @tables[name].small?(@latest) }
        end

        private

        def take_lock
          @latest.rows(@locking) == [["1"]]
        end

        def follow
          raise "the process that watched the rows has ended" if take_lock
        end

        def unlocking
          yield
        ensure
          [@earlier, @latest].each(&:unlock) if @leading
        end

        # A write may have come just after the last snapshot, so its table gets a second look. A new table counts from
        # the next look on.
        def suspects
          known = @tables.keys
          written = written_tables
          names = (written | @unsettled) & known & @write_times.keys
          @unsettled = written
          @tables.values_at(*names).select { |table| table.watchable?(@latest) }
        end

        # The names of those that may have been written to since this was last asked.
        def written_tables
          listed = @latest.rows(TABLES)
          written = listed.select { |name, time, recent| recent == "1" || time != @write_times[name] }
          @write_times = listed.each_with_object({}) { |(name, time), times| times[name] = time }
          describe(@write_times.keys - @tables.keys)
          written.map(&:first)
        end

        def describe(names)
          return if names.empty?

          by_table = @latest.rows(COLUMNS).group_by(&:first)
          names.each do |name|
            columns = by_table.fetch(name).map { |_table, *fields| Table::Column.new(*fields) }
            @tables[name] = Table.new(name, columns)
            Work.note_columns(columns.map { |column| "#{name}.#{column.name}" })
          end
        end

        def note(table)
          gone, added = table.changes(@earlier, @latest)
          gone.each { |row| Work.note_change(table.name, row, nil) }
          added.each { |row| Work.note_change(table.name, nil, row) }
        end
      end
    end
  end
end
