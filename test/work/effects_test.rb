# frozen_string_literal: true

require "test_helper"

module Railgauge
  # What counts among the rows, jobs and calls of an action.
  class WorkEffectsTest < Test
    include WorkCase

    POSTS = %w[posts.id posts.title posts.votes posts.updated_at].freeze
    OTHERS = %w[solid_cache_entries.key sessions.session_id].freeze
    COLUMNS = {"old" => POSTS + OTHERS, "new" => POSTS + OTHERS + %w[posts.count sums.total]}.freeze
    POST = {"id" => 1, "title" => "Hi", "votes" => 0, "updated_at" => "then"}.freeze

    def test_a_skipped_or_another_write_is_shown
      assert_equal [%(- insert posts: title: "Hi", votes: 0\n+ (nothing))], between([change(nil, POST)], [])
      assert_equal ["- update posts 1: votes: 1\n+ update posts 1: votes: 2"], between([vote(0, 1)], [vote(0, 2)])
      assert_equal [%(- (nothing)\n+ delete posts: id: 1, title: "Hi", votes: 0)], between([], [change(POST, nil)])
    end

    def test_only_what_the_writes_come_to_counts
      assert_empty between([vote(0, 1), vote(1, 2)], [vote(0, 2)])
      assert_empty between([change(nil, POST), change(POST, nil)], [])
      assert_empty between([change(nil, POST)], [change(nil, JSON.generate(POST.merge("id" => 9, "votes" => false)))])
    end

    def test_stamps_caches_sessions_and_the_variants_own_columns_do_not_count
      own = [
        change(POST, POST.merge("updated_at" => "now", "count" => 1)),
        change(nil, {"key" => 1}, table: "solid_cache_entries"),
        change(nil, {"session_id" => 1}, table: "sessions"),
        change(nil, {"total" => 1}, table: "sums")
      ]
      assert_empty between([], own)
    end

    def test_a_random_column_hides_no_other
      random = Random.new(1)
      found = samples(columns: COLUMNS) do |name|
        rows = [1, (name == "new") ? 3 : 2].map { |votes| {"title" => random.rand.to_s, "votes" => votes} }
        Work::Effects.new(changes: rows.map { |row| change(nil, row) })
      end
      assert_match(/votes: 2\n\+ .*votes: 3/, found.join)
    end

    def test_rows_that_were_not_all_seen_are_not_compared
      seen = Work::Effects.new(changes: [vote(0, 1)])
      assert_empty samples_between(seen, Work::Effects.new(blind: true), columns: COLUMNS)
    end

    def test_jobs_may_come_in_another_order_or_later
      jobs = ->(*names) { Work::Effects.new(jobs: names) }
      assert_empty samples_between(jobs.call("A [1]", "A [2]"), jobs.call("A [2]", "A [1]"))
      assert_empty samples(steps: 2) { |name, step| ((name == "old") == step.zero?) ? jobs.call("A [1]") : jobs.call }
      assert_equal ["- A [1]\n+ (nothing)"], samples_between(jobs.call("A [1]"), jobs.call)
    end

    def test_a_kept_connection_is_the_same_work_and_none_is_not
      connect = ->(wanted) { Work::Effects.new(connections: wanted ? ["search:9200"] : []) }
      assert_empty samples { |name, step| connect.call(name == "old" || step.zero?) }
      assert_equal ["- connect to search:9200\n+ (nothing)"], samples { |name| connect.call(name == "old") }
    end

    private

    def change(before, after, table: "posts")
      Work::RowChange.from_stored({"table" => table, "before" => before, "after" => after})
    end

    def vote(from, to) = change(POST.merge("votes" => from), POST.merge("votes" => to))

    def between(old, new)
      samples_between(Work::Effects.new(changes: old), Work::Effects.new(changes: new), columns: COLUMNS)
    end
  end
end
