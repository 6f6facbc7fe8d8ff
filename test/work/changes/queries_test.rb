# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ChangedQueriesTest < Test
    USER = "SELECT * FROM users WHERE id = ? LIMIT ?"
    USERS = "SELECT * FROM users WHERE id IN (?)"
    STORY = "SELECT * FROM stories WHERE id = ?"

    def test_a_dropped_preload_shows_both_of_its_sides
      result = compare({[STORY, 3] => [1], [USERS, 4] => [1]}, {[STORY, 3] => [1], [USER, 9] => [7]})
      assert_equal [2, 8], [result.baseline, result.count]
      assert_equal [[USER, 9, 0, 7], [USERS, 4, 1, 0]], rows(result)
    end

    def test_a_query_that_has_only_moved_is_no_change
      assert_nil compare({[USER, 3] => [2]}, {[USER, 30] => [2]})
      result = compare({[USER, 3] => [2]}, {[USER, 30] => [2], [USER, 9] => [5]})
      assert_equal [[USER, 9, 0, 5]], rows(result)
    end

    def test_a_list_of_one_is_the_same_query_as_a_longer_one
      before = {[USERS, 4] => [1, 0, 0], [USERS.sub("IN (?)", "= ?"), 4] => [0, 1, 1]}
      assert_equal [[USERS, 4, 1, 0]], rows(compare(before, {}))
    end

    def test_a_first_load_and_a_cache_that_fills_are_no_change
      assert_nil compare({}, {[USER, 3] => [5] + [0] * 11})
      assert_nil compare({}, {[USER, 3] => [5, 4, 4, 3, 2, 2, 1, 1, 0, 0, 0, 0]})
      assert_nil compare({}, {[USER, 3] => [5, 0]}, plays: 2)
    end

    def test_a_new_cache_is_one
      assert_equal [[USER, 3, 1, 0]], rows(compare({[USER, 3] => [1]}, {[USER, 3] => [1] + [0] * 11}))
    end

    def test_a_loop_that_only_some_records_have_is_one
      assert_equal [[USER, 3, 0, 1.5]], rows(compare({}, {[USER, 3] => [0, 0, 4]}))
    end

    def test_a_slow_app_needs_only_two_plays
      assert_equal [[USER, 3, 1, 4]], rows(compare({[USER, 3] => [1]}, {[USER, 3] => [4]}, plays: 2))
      assert_nil compare({[USER, 3] => [1]}, {[USER, 3] => [1, 4]}, plays: 2)
    end

    def test_counts_that_vary_by_chance_are_seldom_taken_for_a_change
      random = Random.new(3)
      [0.05, 0.2, 0.5].product([12, 60]).each do |chance, plays|
        draw = -> { Array.new(plays) { (random.rand < chance) ? random.rand(1..5).to_f : 0.0 } }
        alarms = 500.times.count { Work::Changes::QueryCounts.new(before: draw.call, after: draw.call).changed? }
        assert_operator alarms, :<=, 15, [chance, plays].inspect
      end
    end

    private

    # By a query and its line, the counts that its plays have in turn.
    def compare(*sides, plays: 12)
      before, after = sides.map do |side|
        Array.new(plays) do |play|
          side.to_h do |(sql, line), counts|
            [Work::Changes::Footprint::Query.new(sql:, file: "a.rb", line:), counts[play % counts.size].to_f]
          end
        end
      end
      Work::Changes::QueryComparison.new(before:, after:).result(workload: "shop", variant: "new", action: "show")
    end

    def rows(result) = result.changes.map { |change| [change.sql, change.line, change.baseline, change.count] }
  end
end
