# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # Writes one of the janitor's own databases to a file, and reads it back. The same contents give the same file: the
    # database's options, and then statements, each ended by NUL. It takes only plain tables.
    class Archive
      MOST_ROWS = 200_000
      # What Statistics adds to a copy's table.
      SAMPLING = /^(\) ENGINE=.*) STATS_SAMPLE_PAGES=#{Statistics::SAMPLE_PAGES}\b/n

      def initialize(server)
        @server = server
      end

      # False if it cannot be written.
      def export(name, file)
        schema = Schema.new(@server, name)
        schema.read_columns
        tables = schema.tables.values
        return false unless schema.programs.empty? && schema.histograms.empty? && tables.all?(&:comparable?)

        rows = rows_of(tables, name)
        return false unless rows

        statements = [schema.options, *tables.zip(rows).flat_map { |table, own| statements_for(table, own, name) }]
        statements.none? { |sql| sql.include?("\0") } && File.binwrite(file, statements.join("\0"))
      end

      def import(name, file)
        options, *statements = File.binread(file).split("\0")
        @server.run("CREATE DATABASE #{MysqlNames.quote(name)} #{options}")
        @server.use(name)
        statements.each { |sql| @server.run(sql) }
      end

      private

      # The server's own figure for a new table's size can be far too low. It gives nil for a very large row.
      def rows_of(tables, name)
        left = MOST_ROWS
        tables.map do |table|
          rows = @server.column("SELECT #{table.tuple(table.columns, "s")} FROM #{table.in(name)} AS s LIMIT #{left}")
          left -= rows.size
          break if left.zero? || rows.include?(nil)

          rows
        end
      end

      def statements_for(table, rows, name)
        bytes = 0
        batches = rows.group_by { |row| (bytes += row.bytesize) / Template::BATCH_BYTES }.values
        insertions = batches.map { |batch| table.insertion(name, "VALUES #{batch.join(",")}") }
        counter = "ALTER TABLE #{table.in(name)} AUTO_INCREMENT = #{table.counter}" if table.counter != "1"
        creation = table.creation(name).sub(SAMPLING, '\1')
        [creation, *[*insertions, *counter].map { |sql| sql.sub("#{MysqlNames.quote(name)}.", "") }]
      end
    end
  end
end
