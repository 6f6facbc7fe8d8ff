# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Grows test/fixtures/rows on each kind of database.
  class RowsTest < Test
    include GrownCopies
    include MysqlCase

    def self.orphans(child, column, parent, only = "1 = 1")
      "SELECT COUNT(*) FROM #{child} c WHERE #{only} AND #{column} IS NOT NULL " \
        "AND NOT EXISTS (SELECT 1 FROM #{parent} p WHERE p.id = c.#{column})"
    end

    # Each counts rows that must not be there.
    FAULTS = [
      orphans("posts", "topic_id", "topics"), orphans("posts", "user_id", "users"),
      orphans("posts", "reply_to_id", "posts"), orphans("topics", "starter_id", "users"),
      orphans("topics", "category_id", "categories"), orphans("topics", "last_post_id", "posts", "last_post_id > 0"),
      orphans("topics_users", "topic_id", "topics"), orphans("topics_users", "user_id", "users"),
      orphans("flags", "subject_id", "posts", "subject_type = 'Post'"), orphans("pings", "device_id", "devices"),
      orphans("flags", "subject_id", "topics", "subject_type = 'Topic'"), orphans("reports", "grade_id", "grades"),
      "SELECT COUNT(*) FROM choices c WHERE NOT EXISTS " \
        "(SELECT 1 FROM polls p WHERE p.topic_id = c.topic_id AND p.name = c.poll_name)",
      "SELECT COUNT(*) FROM topics WHERE replies <> (SELECT COUNT(*) FROM posts WHERE topic_id = topics.id)",
      "SELECT COUNT(*) FROM votes JOIN posts ON posts.id = post_id WHERE posts.topic_id <> votes.topic_id",
      "SELECT COUNT(*) FROM posts a JOIN posts b ON a.reply_to_id = b.id WHERE a.topic_id <> b.topic_id",
      "SELECT COUNT(*) FROM users WHERE (SELECT COUNT(*) FROM profiles WHERE user_id = users.id) <> 1",
      "SELECT COUNT(*) - COUNT(DISTINCT login) FROM users", "SELECT COUNT(*) - COUNT(DISTINCT nickname) FROM users",
      "SELECT COUNT(*) - COUNT(DISTINCT LOWER(code)) FROM users", "SELECT COUNT(*) FROM users WHERE LENGTH(code) <> 6",
      "SELECT COUNT(*) - COUNT(DISTINCT slug) FROM topics", "SELECT COUNT(*) FROM flags WHERE reason <> 'spam'",
      "SELECT COUNT(*) FROM posts WHERE created_at NOT BETWEEN '2021-05-01' AND '2024-05-02'"
    ].freeze
    NO_FAULTS = FAULTS.to_h { |query| [query, "0"] }.freeze
    # On PostgreSQL.
    CONTENTS = [
      *%w[posts votes pings topics_users choices profiles devices polls].map do |table|
        "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM #{table} t"
      end,
      "SELECT md5(string_agg((to_jsonb(u) - 'seen_at')::text, '' ORDER BY id)) FROM users u",
      "SELECT nextval('posts_id_seq'), posts FROM totals"
    ].freeze
    # The four users and their first repeats, which lie a 51st of three years before them.
    RECENTLY_SEEN = "SELECT COUNT(*) FROM users WHERE seen_at + '516 hours' > (SELECT MAX(seen_at) FROM users)"
    # Each with its answer, when every table is 100 times as large.
    SHAPE = {
      "SELECT replies, COUNT(*) FROM topics GROUP BY 1 ORDER BY 1" => "0 100, 1 100, 2 100, 5 100, 12 100",
      "SELECT state, COUNT(*) FROM posts GROUP BY 1 ORDER BY 1" => "hidden 200, open 1800",
      "SELECT COUNT(DISTINCT starter_id), COUNT(DISTINCT created_at) FROM topics" => "400 100",
      "SELECT COUNT(*) FROM posts p JOIN topics t ON t.id = topic_id WHERE p.created_at < t.created_at" => "0",
      "SELECT COUNT(*) FROM topics WHERE last_post_id = 0" => "100",
      "SELECT COUNT(DISTINCT subject_id) FROM flags WHERE subject_type = 'Post'" => "200",
      "SELECT id, login FROM users WHERE email = 'User0@example.com'" => "7 user0",
      "SELECT COUNT(*) FROM audits" => "2000",
      "SELECT COUNT(*) FROM solid_queue_jobs" => "1",
      "SELECT COUNT(*) FROM schema_migrations" => "1",
      ["INSERT INTO posts (topic_id, user_id, number, state, body, created_at) " \
        "VALUES (5, 7, 1, 'open', '', '2024-05-01')", "SELECT MAX(post_id), COUNT(*) FROM audits"] => "2001 2001"
    }.freeze
    UNEQUAL = {
      "posts" => 1003, "topics" => 17, "votes" => 500, "topics_users" => 96, "pings" => "50x", "drafts" => 10,
      "post" => 10, "choices" => 30, "schema_migrations" => 5, "days" => 1
    }.freeze

    def test_sqlite
      assert_grows([], {
        "SELECT COUNT(*) FROM posts_search('needle')" => "100", "SELECT COUNT(*) FROM topics_fts('topic')" => "500",
        "SELECT stat FROM sqlite_stat1 WHERE idx = 'index_posts_on_topic_id'" => "2000 5"
      })
    end

    def test_postgresql_under_a_role_that_is_no_superuser
      skip("PostgreSQL is not installed") unless PostgresServer.programs
      PostgresServer.open do |server|
        url = server.add_role("app", "CREATEDB", database: "shop")
        server.query("CREATE DATABASE shop OWNER app")
        assert_grows([], {
          "SELECT posts FROM totals" => "2000", "SELECT reltuples::int FROM pg_class WHERE relname = 'posts'" => "2000",
          "SELECT COUNT(*) FROM pg_constraint WHERE contype = 'f' AND convalidated" => "7",
          "SELECT COUNT(*) FROM pg_indexes WHERE tablename = 'posts'" => "6"
        }, env: {"DATABASE_URL" => url}) { |slot| assert_cached_on_postgresql(slot) }
        assert_equal %w[postgres shop], server.databases
        assert_equal ["0"], server.query("SELECT COUNT(*) FROM pg_stat_user_tables", database: "shop")
      end
    end

    def test_mariadb = assert_grows_on_mysql(:mariadb, "mysql2")

    def test_mysql = assert_grows_on_mysql(:mysql, "trilogy")

    private

    def assert_grows_on_mysql(product, driver)
      use_server(product)
      @server.query("SET GLOBAL log_bin_trust_function_creators = 1")
      search = {"SELECT COUNT(*) FROM posts WHERE MATCH (body) AGAINST ('needle')" => "100"}
      assert_grows([driver], search, env: {"DATABASE_URL" => shop_url(driver)})
      assert_equal [["shop"], []], [@server.databases, in_shop("SHOW TABLES")]
    end

    # The block gets the slot that has been grown in place.
    def assert_grows(gems, particular, **settings)
      FileUtils.cp_r("#{FIXTURES}/rows", "#{scratch}/forum")
      write_gemfile("forum", gems)
      first = lambda do |slot|
        assert_grows_unequally(slot)
        yield slot if block_given?
      end
      assert_grows_by_a_factor(NO_FAULTS.merge(particular, SHAPE), first:, **settings)
    end

    def assert_grows_by_a_factor(expected, **settings)
      grown = grow("forum", {"default" => "100x"}, setup: [%w[ruby seeds.rb]], **settings) do |slot|
        File.write("#{slot.root}/change.rb", asking(expected.keys))
        Staging::Task.new(slot, %w[ruby config/environment.rb], purpose: "asking").run
        answers(slot, expected.keys)
      end
      assert_answers expected, grown
      assert_equal({
        "audits" => 2000, "posts" => 2000, "topics_users" => 800, "topics" => 500, "pings" => 400, "profiles" => 400,
        "users" => 400, "votes" => 400, "choices" => 300, "devices" => 300, "flags" => 300, "categories" => 200,
        "days" => 200, "polls" => 200, "reports" => 200
      }, grown.counts)
      grades, switches, empty = grown.messages.sort_by { |message| [(message[0, 3] == "The") ? 0 : 1, message] }
      assert_match(/\AThe table grades was not grown: the database refused its new rows .*low_marks/, grades)
      assert_equal "The table switches was not grown: its unique key on active cannot be varied.", switches
      assert_equal "1 table had no row to repeat, and stayed empty: drafts.", empty
      assert_equal 3, grown.caveats.size
    end

    def assert_grows_unequally(slot)
      expected = NO_FAULTS.merge("SELECT COUNT(DISTINCT topic_id) FROM topics_users" => "6")
      grown = grow_unequally(slot, expected.keys)
      assert_answers expected, grown
      assert_equal({
        "posts" => 1003, "votes" => 500, "pings" => 200, "topics_users" => 96, "choices" => 30, "topics" => 17,
        "profiles" => 204, "users" => 204, "devices" => 150, "polls" => 20
      }, grown.counts)
      assert_equal [
        "The table drafts was not grown: it is empty, so there is no row to repeat. Give it some in `setup`.",
        "The table post was not grown: there is no such table. The nearest is posts.",
        "The table schema_migrations was not grown: it is the record of the migrations."
      ], grown.messages.sort
      assert_includes grown.caveats.map(&:clause), "the table drafts was not grown"
    end

    # After the growth that has filled the cache.
    def assert_cached_on_postgresql(slot)
      questions = [*FAULTS, *CONTENTS, RECENTLY_SEEN]
      later = hours_later(20) + executing("UPDATE users SET password_digest = 'new', seen_at = seen_at + '20 hours'")
      cached = grow_unequally(slot, questions, change: later)
      assert_equal 0o700, File.stat(cache).mode & 0o777
      anew = grow_unequally(slot, questions, change: later + executing("UPDATE topics SET slug = slug || 's'"))
      assert_equal [true, false], [cached.from_cache?, anew.from_cache?]
      assert_equal [anew.counts, anew.messages], [cached.counts, cached.messages]
      assert_answers anew.answers.merge(NO_FAULTS, RECENTLY_SEEN => "8"), cached
    end

    def cache = "#{scratch}/cache/railgauge/rows"

    # The first posts' key allows each topic no second repeat of its posts, so the test lifts that here.
    def grow_unequally(slot, questions, change: "")
      lifting = "ActiveRecord::Base.connection.remove_index(:posts, name: 'first_posts', if_exists: true)\n"
      grow_in_place(slot, UNEQUAL, change: lifting + change + asking(questions)) { answers(slot, questions) }
    end

    def executing(sql) = "ActiveRecord::Base.connection.execute(#{sql.inspect})\n"

    def asking(questions) = "QUESTIONS = #{questions.inspect}\nat_exit { load File.expand_path('ask.rb') }\n"

    def answers(slot, questions) = questions.zip(JSON.parse(File.read("#{slot.root}/answers.json"))).to_h

    def assert_answers(expected, grown) = assert_empty(grown.answers.to_a - expected.to_a, grown.messages.join("\n"))
  end
end
