# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # Gives a table true statistics. InnoDB would take them from twenty pages at random, also by itself after many
    # writes, and then two variants could get different query plans by chance.
    class Statistics
      # So few rows are counted whole anyway.
      FEW_ROWS = 100
      WHOLE = {"STATS_AUTO_RECALC" => 0, "STATS_SAMPLE_PAGES" => 65_535}.freeze

      def initialize(server, table, database)
        @server = server
        @table = table
        @name = table.in(database)
      end

      # The block writes to the table, and leaves it with so many rows.
      def after(row_count)
        sampled = @table.engine == "InnoDB" && row_count > FEW_ROWS
        @server.run("ALTER TABLE #{@name} #{WHOLE.map { |pair| pair.join("=") }.join(" ")}") if sampled
        yield
        @server.run("ANALYZE TABLE #{@name}")
        @server.run("ALTER TABLE #{@name} #{own_options}") if sampled
      end

      private

      def own_options
        WHOLE.keys.map { |option| @table.definition[/^\) .*? (#{option}=\d+)/, 1] || "#{option}=DEFAULT" }.join(" ")
      end
    end
  end
end
