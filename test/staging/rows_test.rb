# frozen_string_literal: true

require "test_helper"

module Railgauge
  class StagingRowsTest < Test
    WORKLOAD = Workload.new(name: "shop", root: "/shop", rows: {"default" => "9x", "users" => 90})

    def report(**fields) = ProbeClient::GrowthReport.new(tables: %w[users], **fields)

    def test_the_set_up_names_the_users_tables_first_and_adds_up_shards
      shard = report(after: {"a" => 1, "b" => 2, "posts" => 600_000, "users" => 90, "votes" => 900})
      line = Reports::Prose::SetupLine.new(Setup.new(rows: Staging::Rows::Outcome.new(WORKLOAD, [shard] * 2).counts))
      assert_equal "grown to 180 users, 1,200,000 posts, 1,800 votes and 2 more tables", line.to_s
    end

    def test_a_table_that_fell_short_or_a_growth_of_nothing_is_in_the_first_sentence
      short = report(after: {"users" => 40}, problems: {"users" => "its key"}, empty: %w[logs])
      clauses = [short, report(empty: %w[logs])].map do |one|
        Staging::Rows::Outcome.new(WORKLOAD, [one]).caveats.map(&:clause)
      end
      assert_equal [["the table users was grown to only 40 rows", nil], ["no table was grown"]], clauses
    end
  end
end
