# frozen_string_literal: true

module Railgauge
  module Work
    module Layouts
      # Lays out what an action's writes came to, whichever statements made them and in whatever order.
      class Rows
        # Caches, queues and Rails' own books. Jobs are compared as they are enqueued.
        BOOKKEEPING = /
          \A(?:solid_(?:cache|cable|queue)_|good_job|delayed_jobs\z|que_|ar_internal_metadata\z|schema_migrations\z)|
          (?:\A|_)caches?(?:_entries|_items|_store)?\z
        /x #: Regexp
        SESSION_COLUMNS = %w[session_id sid data user_agent].freeze #: Array[String]
        STAMPS = %w[created_at updated_at created_on updated_on lock_version].freeze #: Array[String]

        # @rbs @columns: Hash[String, Array[String]]

        # Only these columns of these tables count.
        #: (Hash[String, Array[String]]) -> void
        def initialize(columns)
          @columns = columns.reject { |table, names| table.match?(BOOKKEEPING) || session_store?(table, names) }
        end

        # Yields each place with a line. A row is also told column by column, so that a random one hides no other.
        #: (Array[RowChange]) { (String, String) -> void } -> void
        def each_line(changes)
          changes.group_by(&:table).each do |table, own_changes|
            next unless @columns.key?(table)

            net_of(table, own_changes).each do |verb, subject, row|
              cells = row.to_h { |column, value| [column, "#{column}: #{value}"] }
              yield "writes #{verb} #{table}", "#{verb} #{subject}: #{cells.values.join(", ")}"
              cells.each do |column, cell|
                yield "writes #{verb} #{table}.#{column}#{Layout::DETAIL}", "#{verb} #{table}: #{cell}"
              end
            end
          end
        end

        private

        #: (String, Array[String]) -> bool
        def session_store?(table, names) = table.match?(/(?:\A|_)sessions\z/) && names.intersect?(SESSION_COLUMNS)

        # A new row's id is left out, since an upsert or a rollback uses some up.
        #: (String, Array[RowChange]) -> Array[[String, String, Hash[String, String]]]
        def net_of(table, changes)
          before = changes.filter_map(&:before).map { |row| plain(table, row) }
          after = changes.filter_map(&:after).map { |row| plain(table, row) }
          gone = Noise::Bag.without(before, after)
          added = Noise::Bag.without(after, before)
          gone_by_id = gone.select { |row| row.key?("id") }.to_h { |row| [row["id"], row] }
          updated, inserted = added.partition { |row| gone_by_id.key?(row["id"]) }
          deleted = gone - updated.map { |row| gone_by_id.fetch(row["id"]) }

          net = [] #: Array[[String, String, Hash[String, String]]]
          inserted.each { |row| net << ["insert", table, row.except("id")] }
          updated.each { |row| net << ["update", "#{table} #{row["id"]}", changed(row, gone_by_id.fetch(row["id"]))] }
          deleted.each { |row| net << ["delete", table, row] }
          net
        end

        #: (Hash[String, String], Hash[String, String]) -> Hash[String, String]
        def changed(row, earlier) = row.reject { |column, value| earlier[column] == value }

        #: (String, RowChange::row) -> Hash[String, String]
        def plain(table, row)
          names = (@columns.fetch(table) - STAMPS).sort
          row.slice(*names).transform_values { |value| spelt(value) }
        end

        # Alike for every kind of database.
        #: (json) -> String
        def spelt(value)
          case value
          when true then "1"
          when false then "0"
          when String then Tree.line_of(Tree.parse(value) || value)
          else Tree.line_of(value)
          end
        end
      end
    end
  end
end
