# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The store and its janitor alone, with an ordinary role, on a database that has a little of everything.
  class MysqlCopiesTest < Test
    include CommandCase
    include MysqlCase

    # Each is undone alone. Some would pass a checksum, a collation, a trigger or a table's time of change.
    WRITES = [
      "INSERT INTO users (name, age) VALUES ('cy', 4); CALL purge_digits()",
      "UPDATE users SET name = 'ANN', seen = seen WHERE id = 1; UPDATE `odd ``näme.` SET `a b` = 'B ' WHERE v = 2",
      "UPDATE users SET ratio = 1.2345679, seen = seen WHERE id = 0; UPDATE digits SET n = 1 WHERE n = 0",
      "DELETE FROM users WHERE id = 2; UPDATE orders SET note = NULL WHERE id = 15000",
      "DELETE FROM orders WHERE id % 101 = 0 OR id < 3; INSERT INTO orders (id) VALUES (-1), (101), (99999)",
      "BEGIN; INSERT INTO orders () VALUES (); ROLLBACK; ALTER TABLE visits TRUNCATE PARTITION old",
      "UPDATE orders SET state = 0; INSERT INTO articles VALUES (4, 'railway')",
      "SET foreign_key_checks = 0; DROP TABLE orders; ALTER TABLE users MODIFY id int; " \
        "CREATE TABLE orders (id int, FOREIGN KEY (id) REFERENCES users (id))",
      "ALTER TABLE users ADD extra int; CREATE TABLE added (n int); DROP VIEW a_names; DROP TABLE visits; " \
        "CREATE TRIGGER more BEFORE INSERT ON digits FOR EACH ROW SET NEW.n = 0",
      "DROP DATABASE COPY"
    ].freeze
    SLEEPING = "SELECT 1 FROM information_schema.processlist WHERE info LIKE 'DO SLEEP%'"

    def teardown = @store&.close

    def test_mariadb_through_mysql2 = assert_copies_are_faithful(:mariadb, "mysql2")

    def test_mysql_through_trilogy = assert_copies_are_faithful(:mysql, "trilogy")

    def test_a_role_that_may_only_select_is_told_of_all_that_is_hidden_from_it
      use_server
      @driver = "mysql"
      in_shop("CREATE TABLE t (n int); REVOKE ALL ON shop.* FROM app; GRANT SELECT, INSERT ON `sh%`.* TO app")
      assert_equal ["GRANT SELECT, SHOW VIEW, TRIGGER, EXECUTE ON `sh%`.* TO 'app'@'%';"], follow_hint
      assert_equal 2, copies.size
      @server.query("CREATE DATABASE hidden")
      assert_match(/there is no database hidden, or the role/, assert_raises(InputError) { copies("hidden") }.message)
      assert_equal ["GRANT SELECT, SHOW VIEW, TRIGGER, EXECUTE ON `hidden`.* TO 'app'@'%';"], follow_hint("hidden")
      assert_match(/database shop_2 does not exist/, assert_raises(InputError) { copies("shop_2") }.message)
      notes = []
      copies("shop_2", setup: [["true"]], notify: notes.method(:push))
      assert_equal ["Found no MySQL database shop_2, so `setup` starts from an empty one"], notes
    end

    def test_a_database_in_use_is_copied_as_it_was_at_one_moment
      use_server
      in_shop(<<~SQL)
        CREATE TABLE a (id serial, n int, text varchar(9) CHARSET latin1, ratio float, born date, place point);
        INSERT INTO a SELECT seq, 0, 'é', 1.2345678, '2020-01-02', POINT(1, 2) FROM seq_1_to_20000;
        CREATE TABLE z (n int); INSERT INTO z VALUES (0)
      SQL
      sessions = [
        "BEGIN; SELECT * FROM z; UPDATE a SET n = -1 WHERE id = 2; DO SLEEP(600)",
        "DELIMITER //\nBEGIN NOT ATOMIC LOOP START TRANSACTION; UPDATE a SET n = n + 1 WHERE id = 1; " \
          "UPDATE z SET n = n + 1; COMMIT; END LOOP; END"
      ].map { |sql| Thread.new { assert_raises(RuntimeError) { in_shop(sql) } } }
      eventually("both sessions") { in_shop("SELECT n > 0 AND EXISTS (#{SLEEPING}) FROM z") == ["1"] }
      copy = copies.first.tap(&:start_trial)
      name = name_of(copy)
      2.times do
        assert_equal ["20001"], @server.query("INSERT INTO a () VALUES (); SELECT MAX(id) FROM a", database: name)
        copy.start_trial
      end
      assert_equal ["0\t0\t1"], @server.query(<<~SQL, database: name)
        SELECT SUM(n) - (SELECT n FROM z), MIN(n), COUNT(DISTINCT HEX(text), ratio + 0e0, born, HEX(place)) FROM a
      SQL
      assert(sessions.all?(&:alive?))
    ensure
      end_sessions
      sessions&.each(&:join)
    end

    def test_a_janitor_that_is_left_in_the_middle_of_a_copy_drops_it_at_once
      use_server
      in_shop("CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)")
      ruby = MysqlCase.shared_ruby
      url = "trilogy?username=root&socket=#{@server.socket}"
      janitor = ruby.with(argv: [*ruby.argv, Datastores::Mysql::JANITOR.file], env: {**ruby.env, "DATABASE_URL" => url})
      input, requests = IO.pipe
      pid = janitor.spawn(in: input, out: "#{scratch}/answers")
      locker = Thread.new { assert_raises(RuntimeError) { in_shop("LOCK TABLES t WRITE; DO SLEEP(600)") } }
      eventually("the lock") { @server.query(SLEEPING).any? }
      requests.puts("size\tshop", "copy\trailgauge_left\tshop")
      eventually("the copy") { @server.databases.include?("railgauge_left") }
      requests.close
      Process.wait(pid)
      assert_match(%r{\Aok\t16384\t#{@server.folder}/data/\nfailed\t}, File.read("#{scratch}/answers"))
      assert_equal ["shop"], @server.databases
    ensure
      end_sessions
      locker&.join
    end

    def test_a_copy_changes_no_other_database
      use_server(grants: ["*.*"])
      in_shop(<<~SQL)
        CREATE DATABASE other; CREATE TABLE other.log (id int PRIMARY KEY); INSERT INTO other.log VALUES (1);
        CREATE SEQUENCE ids; CREATE TABLE t (id int DEFAULT NEXTVAL(ids), log_id int REFERENCES other.log (id));
        INSERT INTO t VALUES (0, 1); CREATE PROCEDURE note() INSERT INTO other.log VALUES (2)
      SQL
      copy = copies.first
      2.times do
        copy.start_trial
        assert_equal ["1"], @server.query("INSERT INTO t () VALUES (); SELECT MAX(id) FROM t", database: name_of(copy))
      end
      error = assert_raises(RuntimeError) { @server.query("CALL note()", database: name_of(copy)) }
      assert_match(/railgauge_has_no_copy_of_other/, error.message)
      assert_equal %w[1 1], in_shop("SELECT NEXTVAL(ids); SELECT * FROM other.log")
      assert_equal ["0"], in_shop("DELETE FROM t; DELETE FROM other.log; SELECT COUNT(*) FROM other.log")
    end

    def test_a_table_that_does_not_fit_is_named_and_leaves_nothing_behind
      use_server
      in_shop(<<~SQL)
        CREATE TABLE t (n int) ENGINE=MEMORY; INSERT INTO t SELECT * FROM seq_1_to_50000;
        SET GLOBAL max_heap_table_size = 16384
      SQL
      error = assert_raises(MeasureError) { copies }
      assert_match(/too large for the server's disk.*free some room/, "#{error.message} #{error.hint}")
      @store.close
      assert_equal ["shop"], @server.databases
    ensure
      @server&.query("SET GLOBAL max_heap_table_size = DEFAULT")
    end

    private

    def end_sessions
      @server&.query("SELECT id FROM information_schema.processlist WHERE db = 'shop'")&.each { in_shop("KILL #{_1}") }
    end

    def assert_copies_are_faithful(product, driver)
      use_server(product, grants: [])
      @driver = driver
      in_shop(File.read("#{FIXTURES}/mysql_shop.sql", encoding: "UTF-8").gsub(/^--.*\n/, ""))
      in_shop("ANALYZE TABLE orders UPDATE HISTOGRAM ON user_id") if product == :mysql
      original = state_of("shop")
      assert_includes follow_hint, "GRANT ALL PRIVILEGES ON `railgauge\\_%`.* TO 'app'@'%';"
      copy, twin = copies.each(&:start_trial)
      assert_equal [original] * 2, [state_of(name_of(copy)), state_of(name_of(twin))]
      assert_equal [["sweep"], []], ["shop", name_of(copy)].map { |name| listed(name, "EVENT") }
      assert_true_statistics(copy)
      WRITES.each { |sql| assert_undone(copy, sql, original) }
      assert_kept(copy, twin)
      assert_equal original, state_of("shop")
      @store.close
      assert_equal ["shop"], @server.databases
    end

    def assert_undone(copy, sql, original)
      @server.query("SET sql_mode = ''; #{sql.sub("COPY", name_of(copy))}", database: name_of(copy))
      copy.start_trial
      assert_equal original, state_of(name_of(copy)), sql
      assert_true_statistics(copy)
    end

    def assert_kept(copy, twin)
      @server.query(WRITES.first, database: name_of(copy))
      copy.keep_as_start([twin])
      twin.start_trial
      assert_equal ["cy", "shop.users", "cy\t4", "ann", "9"], @server.query(<<~SQL, database: name_of(twin))
        SELECT entry FROM log; SELECT * FROM a_names WHERE name = 'cy'; SELECT name FROM users WHERE id = 1;
        SELECT COUNT(*) FROM digits
      SQL
    end

    # A sample would not count the rows exactly.
    def assert_true_statistics(copy)
      counts = in_shop("SELECT COUNT(*) FROM orders; SELECT COUNT(DISTINCT state) FROM orders")
      assert_equal counts, @server.query(<<~SQL)
        SELECT stat_value FROM mysql.innodb_index_stats WHERE database_name = '#{name_of(copy)}'
        AND table_name = 'orders' AND index_name <> 'owner' AND stat_name = 'n_diff_pfx01' ORDER BY index_name
      SQL
    end

    # MySQL spells a column's character set out once a table has been made from its own definition.
    def state_of(database)
      tables = listed(database, "TABLE", "TABLE_TYPE <> 'VIEW'").map { |name| "`#{name.gsub("`", "``")}`" }
      lines = @server.query(<<~SQL, database:)
        #{tables.map { |table| "SHOW CREATE TABLE #{table}; SELECT * FROM #{table} ORDER BY 1;" }.join}
        SELECT @@collation_database, secret, ratio + 0e0 FROM users; SELECT * FROM a_names ORDER BY 1;
        SELECT id, MATCH (body) AGAINST ('railway') FROM articles ORDER BY 1;
        /*!80031 SELECT HISTOGRAM->'$.buckets' FROM information_schema.COLUMN_STATISTICS
          WHERE SCHEMA_NAME = DATABASE() */;
        SELECT TRIGGER_NAME, ACTION_ORDER, SQL_MODE FROM information_schema.TRIGGERS
        WHERE TRIGGER_SCHEMA = DATABASE() ORDER BY 1
      SQL
      (lines + listed(database, "ROUTINE")).join("\n").b.gsub(/ CHARACTER SET \w+(?= COLLATE)| STATS_SAMPLE\S+24/n, "")
    end

    def listed(database, kind, condition = "TRUE")
      chosen = "#{kind}_SCHEMA = '#{database}' AND #{condition}"
      @server.query("SELECT #{kind}_NAME FROM information_schema.#{kind}S WHERE #{chosen} ORDER BY 1")
    end

    # Runs the very statements that the refusal names, and gives them.
    def follow_hint(database = "shop")
      statements = assert_raises(InputError) { copies(database) }.hint.delete_prefix("have an administrator run: ")
      @server.query(statements)
      statements.split(/(?<=;) /)
    end

    def copies(database = "shop", setup: [], notify: proc {})
      @store&.close
      @store = Datastores::Mysql.new(Workload.builtin("forum").with(builtin: nil, setup:), notify:)
      request = ProbeClient::CopyRequest.for_url(shop_url(@driver || "mysql2", database:), gems: [])
      @store.make_copies(request, folders: [scratch, "#{scratch}/twin"], ruby: MysqlCase.shared_ruby)
    end

    def name_of(copy) = Datastores::MysqlUrl.new(copy.env.fetch("DATABASE_URL")).database
  end
end
