# frozen_string_literal: true

require "test_helper"

module Railgauge
  # What the check of the work sees of writes to MySQL, with a role that could make no trigger on MySQL itself.
  class MysqlRowsTest < Test
    include MysqlCase

    SCRIPT = File.join(FIXTURES, "same_work/mysql_writes.rb")
    TABLES = <<~SQL
      DROP TABLE IF EXISTS items, orders, tags, old, large, huge;
      CREATE TABLE orders (id int AUTO_INCREMENT PRIMARY KEY, note text, price decimal(5, 2), photo blob)
        CHARACTER SET utf8mb4;
      CREATE TABLE items (order_id int, options json, FOREIGN KEY (order_id) REFERENCES orders (id) ON DELETE CASCADE);
      CREATE TABLE tags (name varchar(9) CHARACTER SET latin1);
      CREATE TABLE old (n int) ENGINE = MyISAM;
      CREATE TABLE large (id int PRIMARY KEY, n int DEFAULT 0);
      INSERT INTO large (id) WITH RECURSIVE c (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c WHERE n < 319)
        SELECT 1 + a.n * 320 + b.n FROM c a, c b ORDER BY 1;
      INSERT INTO orders (note) VALUES ('first'), ('second');
      INSERT INTO items VALUES (1, '{"b": 1, "a": [true]}'), (2, NULL);
    SQL
    LINES = {
      "insert" => ['insert orders: note: "café ☕", photo: "2 bytes with the checksum 1ff00", price: 1.5'],
      "update" => ["update orders 1: note: null"],
      "nothing" => [],
      "cascade" => [
        'delete items: options: {"a":[true],"b":1}, order_id: 1',
        "delete orders: id: 1, note: null, photo: null, price: null"
      ],
      "twins" => ['insert tags: name: "a"'] * 2,
      "large" => [
        "delete large: id: 70000, n: 0", "insert large: n: 2", "insert large: n: 3",
        *[2001, 2002, 51_200, 7].map { |id| "update large #{id}: n: 1" }
      ],
      "undone" => ["update large 51200: n: 0"],
      "huge" => ["insert huge: n: 2", "update huge 8: n: 1"],
      "other_process" => [],
      "first_process" => ['insert tags: name: "b"']
    }.freeze

    def test_on_mariadb = assert_rows_seen(:mariadb)

    def test_on_mysql = assert_rows_seen(:mysql)

    private

    def assert_rows_seen(product)
      use_server(product)
      %w[mysql2 trilogy].each do |driver|
        in_shop(TABLES)
        seen = play(driver)
        effects = seen.slice(*LINES.keys).transform_values { |report| Work::Effects.from_stored(report) }
        columns = effects["insert"].columns + %w[huge.id huge.n]
        assert_equal LINES, effects.transform_values { |each| lines_of(each, columns) }, driver
        assert_equal [false], effects.values.map(&:blind).uniq
        assert_equal [1, false, true], [seen["found_by_last_id"], seen["myisam"], seen.dig("truncate", "blind")]
        assert_equal [true, false, 2_000_000], seen.values_at("all_of_large", "all_of_huge", "most_rows")
        assert_equal %w[huge items large old orders tags], in_shop("SHOW TABLES; SHOW TRIGGERS")
      end
    end

    # `shop` stands for a trial's copy.
    def play(driver)
      copy = ["MySQL", "key", "original", "shop", "127.0.0.1", @server.port.to_s, "127.0.0.1", "false"]
      settings = ProbeClient::ProbeSettings.of({"work" => true, "guard" => "none", "database_copies" => copy})
      channel = ProbeClient::Channel.new("#{scratch}/#{driver}", settings)
      ruby = MysqlCase.shared_ruby.with(chdir: scratch)
      argv = [*ruby.argv, *channel.arguments("launch.rb"), "ruby", SCRIPT, driver, @server.port.to_s]
      outcome = System::Child.capture(ruby.with(argv:, env: ruby.env.merge(channel.env)))
      assert outcome.success, outcome.output
      JSON.parse(outcome.output.lines.last)
    end

    def lines_of(effects, columns)
      by_table = columns.map { |column| column.split(".") }.group_by(&:first).transform_values { |all| all.map(&:last) }
      lines = Work::Layouts::Rows.new(by_table).to_enum(:each_line, effects.changes)
      lines.filter_map { |place, line| line unless place.end_with?(Work::Layout::DETAIL) }.sort
    end
  end
end
