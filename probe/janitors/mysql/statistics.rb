# frozen_string_literal: true

module RailgaugeProbe
  class MysqlJanitor
    # Gives a copy's table statistics that are true. InnoDB takes them from twenty pages at random, and then two
    # variants could get different query plans by chance.
    class Statistics
      USUAL_SAMPLE_BYTES = 20 * 16_384
      # An index of up to 16 MB is then counted whole. The option stays, since MariaDB samples anew after any ALTER.
      SAMPLE_PAGES = 1024

      def initialize(server, table, database)
        @server = server
        @table = table
        @database = database
      end

      # For a table that has just been filled. Each histogram is a column's name and its data.
      def establish(histograms)
        refresh
        if sampled?
          @server.run("ALTER TABLE #{@table.in(@database)} STATS_SAMPLE_PAGES = #{SAMPLE_PAGES}")
          refresh
        end
        histograms.each do |column, data|
          text = data.gsub(/['\\]/) { |mark| mark * 2 }
          refresh("UPDATE HISTOGRAM ON #{MysqlNames.quote(column)} USING DATA '#{text}'")
        end
      end

      def refresh(clause = "")
        @server.run("ANALYZE TABLE #{@table.in(@database)} #{clause}")
      end

      private

      def sampled?
        return false if @table.engine != "InnoDB" || @table.definition =~ /^\) .* STATS_SAMPLE_PAGES=/n

        named = "TABLE_SCHEMA = #{Connection.literal(@database)} AND TABLE_NAME = #{Connection.literal(@table.name)}"
        @server.value("SELECT DATA_LENGTH FROM information_schema.TABLES WHERE #{named}").to_i > USUAL_SAMPLE_BYTES
      end
    end
  end
end
