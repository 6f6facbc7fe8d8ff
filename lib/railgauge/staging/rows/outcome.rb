# frozen_string_literal: true

module Railgauge
  module Staging
    module Rows
      # What came of `rows` in all the databases of a copy: the tables that have grown, and those that could not.
      class Outcome
        MOST_NAMED = 8 #: Integer
        NO_DATABASE = "No table was grown: found no SQLite, PostgreSQL or MySQL database of the program's" #: String
        NOTHING_GROWN = "no table was grown" #: String

        # @rbs @workload: Workload
        # @rbs @reports: Array[ProbeClient::GrowthReport]

        #: (Workload, Array[ProbeClient::GrowthReport]) -> void
        def initialize(workload, reports)
          @workload = workload
          @reports = reports
        end

        # The counts of rows in the tables that have grown, over all shards. Those that the workload names come first,
        # and then the largest.
        #: () -> Hash[String, Integer]
        def counts
          pairs = @reports.flat_map { |report| report.after.to_a }.group_by(&:first)
          sums = pairs.transform_values { |same| same.sum { |_table, count| count } }
          sums.sort_by { |table, count| [@workload.rows.key?(table) ? 0 : 1, -count, table] }.to_h
        end

        #: () -> Array[Caveat]
        def caveats
          return [not_grown(NO_DATABASE, clause: NOTHING_GROWN)] if @reports.empty?

          problems = unknown_tables + @reports.flat_map { |report| report.problems.to_a }.uniq
          problems.map { |table, cause| short(table, cause) } + left_empty
        end

        private

        #: () -> Array[[String, String]]
        def unknown_tables
          known = @reports.flat_map(&:tables)
          (@workload.rows.keys - known - [Workload::EVERY_TABLE]).map do |table|
            meant = Config::Wording.nearest(table, known)
            [table, "there is no such table#{". The nearest is #{meant}" if meant}"]
          end
        end

        # A verdict on a small table must not pass for one on the table that was asked for.
        #: (String, String) -> Caveat
        def short(table, cause)
          count = counts[table]
          result = count ? "was grown to only #{Reports::Numbers.count(count, "row")}" : "was not grown"
          not_grown("The table #{table} #{result}: #{cause}", clause: "the table #{table} #{result}")
        end

        #: () -> Array[Caveat]
        def left_empty
          tables = @reports.flat_map(&:empty).uniq
          return [] if tables.empty?

          more = " and #{tables.size - MOST_NAMED} more" if tables.size > MOST_NAMED
          cause = "had no row to repeat, and stayed empty: #{tables.first(MOST_NAMED).join(", ")}#{more}"
          clause = NOTHING_GROWN if counts.empty?
          [not_grown("#{Reports::Numbers.count(tables.size, "table")} #{cause}", clause:)]
        end

        #: (String, clause: String?) -> Caveat
        def not_grown(sentence, clause:)
          message = System::Masking::Known.scrub("#{sentence}.")
          Caveat.new(code: "rows_not_grown", message:, workload: @workload.name, clause:)
        end
      end
    end
  end
end
