# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # The state that trials start from: a database with the rows that its source had at one moment, and that source's
    # definitions. It locks none of the source's rows.
    class Template
      # The others keep their rows elsewhere, so that a copy would write to the original's.
      ENGINES = /\A(?:InnoDB|MyISAM|Aria|MEMORY|CSV|ARCHIVE|BLACKHOLE|ROCKSDB)\z/i
      BATCH_BYTES = 512 * 1024

      attr_reader :name

      # The source is nil for an empty one.
      def initialize(server, name, source)
        @server = server
        @name = name
        @source = source
        @schema = Schema.new(server, source)
        @schema.read_columns if source
        @histograms = source ? @schema.histograms : []
        @databases = server.databases
        @extents = {}
        create(name)
        take_rows if source
      end

      def tables
        @schema.tables.values
      end

      # An event would fire in the middle of a trial.
      def programs
        @schema.programs.reject { |program| program.kind == "EVENT" }
      end

      # For the user.
      def notes
        events = (@schema.programs - programs).map(&:name)
        events.empty? ? [] : ["Its events are left out, so that none fires in a trial: #{events.join(", ")}"]
      end

      def extent(table)
        @extents[table.name] ||= Extent.new(@server, table, name)
      end

      def histograms(table)
        @histograms.select { |row| row.first == table.name }.map { |row| row.drop(1) }
      end

      def create(database)
        @server.run("CREATE DATABASE #{MysqlNames.quote(database)} #{@schema.options}")
        @server.use(database)
      end

      # For a table or program, in the session's own database.
      def creation(part)
        part.is_a?(Table) ? part.creation(@source) : part.creation(@source, @databases)
      end

      private

      # The server copies each table as of another moment, so what was written meanwhile is then made good.
      def take_rows
        tables.each do |table|
          refuse_engine(table) unless table.engine =~ ENGINES
          @server.run(creation(table))
          @server.fill(table.copying(@source, name))
        end
        @server.snapshot { |reader| tables.select(&:comparable?).each { |table| catch_up(reader, table) } }
      end

      def refuse_engine(table)
        problem = "the table #{table.name} keeps its rows elsewhere (#{table.engine})"
        raise Janitor::Refused.new(problem, "start from a database without it, or use `shared_database: true`")
      end

      def catch_up(reader, table)
        conditions = stale_rows(reader, table)
        conditions.each { |condition| @server.run("DELETE FROM #{table.in(name)} WHERE #{condition}") }
        conditions.each do |condition|
          rows = "SELECT #{table.tuple(table.columns, "s")} FROM #{table.in(@source)} AS s WHERE #{condition}"
          insert(table, reader.column(rows))
        end
      end

      def stale_rows(reader, table)
        keys = Difference.new(reader, table, @source, name).keys if table.key.any?
        return table.having(keys) if keys

        digests = [@source, name].map { |database| Extent.new(reader, table, database).digest }
        (digests.first == digests.last) ? [] : ["TRUE"]
      end

      # The server gives nil for what does not fit in a packet.
      def insert(table, rows)
        problem = "a very large row of #{table.name} changed meanwhile"
        raise Janitor::Hindered.new(problem, "try again while nothing writes to it") if rows.include?(nil)

        bytes = 0
        batches = rows.group_by { |row| (bytes += row.bytesize) / BATCH_BYTES }.values
        batches.each { |batch| @server.run(table.insertion(name, "VALUES #{batch.join(",")}")) }
      end
    end
  end
end
