# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Nothing here connects to anything.
  class DatabaseAddressesTest < Test
    include FakeSlots

    SOCKETS = %w[/var/run/postgresql /run/postgresql /tmp].map { |folder| "#{folder}/.s.PGSQL.5433" }
    SHARED = {
      "postgres://me:p%40ss@db.invalid/bench" => ["db.invalid:5432"],
      "postgresql://a.invalid:1,[::1]:2/bench?pool=5" => ["a.invalid:1", "[::1]:2"],
      "postgres:///bench?port=5433" => ["localhost:5433", *SOCKETS],
      "postgres:///bench?host=%2Fsockets&port=5433" => ["/sockets/.s.PGSQL.5433"],
      "postgres://%2Fsockets:5433/bench" => ["/sockets/.s.PGSQL.5433"],
      "mysql2://127.0.0.1/bench" => ["127.0.0.1:3306"],
      "mysql2://localhost:3307/bench" => ["localhost:3307"],
      "mysql2://localhost/bench" => ["localhost:3306", *Datastores::DatabaseAddresses::MYSQL_SOCKETS],
      "trilogy:///bench?socket=/sockets/mysql" => ["/sockets/mysql"],
      "mongodb://a.invalid,b.invalid:2/bench" => ["a.invalid:27017", "b.invalid:2"],
      "jdbc:sqlserver://db.invalid;databaseName=bench" => ["db.invalid:1433"],
      "jdbc:oracle:thin:@//db.invalid:1522/bench" => ["db.invalid:1522"],
      "sqlite3:///var/bench.db" => [],
      "" => []
    }.freeze

    def test_a_shared_url_opens_its_own_server_alone
      assert_equal SHARED, SHARED.to_h { |url, _addresses| [url, addresses(url)] }
      assert_equal ["db.invalid:7"], addresses("postgres:///bench", "PGHOST" => "db.invalid", "PGPORT" => "7")
    end

    def test_a_copy_s_url_spells_its_server_out_and_keeps_no_word_of_the_original
      url = Datastores::PostgresUrl.new("postgres://me@/ignored?dbname=shop&host=old&pool=5")
      assert_equal "shop", url.database
      assert_equal "postgres://me@[::1]:7/copy?pool=5", url.at(host: "::1", port: 7).url_of("copy")
      assert_equal "postgres://me@/copy?pool=5&host=%2Fa%20b&port=7", url.at(host: "/a b", port: 7).url_of("copy")
    end

    def test_any_name_and_folder_survive_a_url
      random = Random.new(1)
      word = -> { Array.new(random.rand(1..8)) { "a é%+&=?/@#'".chars.sample(random:) }.join }
      300.times do
        database, host, port = word.call, "/#{word.call}", random.rand(1..65_535)
        first = Datastores::PostgresUrl.new(Datastores::PostgresUrl.from_keywords({"dbname" => database}))
        url = Datastores::PostgresUrl.new(first.at(host:, port:).to_s)
        assert_equal [database, host, port], [url.database, url.host, url.port]
        assert_equal ["#{host}/.s.PGSQL.#{port}"], addresses(url.to_s)
        assert_kind_of Array, addresses("mysql2://#{word.call}")
      end
    end

    def test_a_server_is_used_if_it_is_on_this_machine_or_named
      own = Socket.ip_address_list.select(&:ipv4?).map(&:ip_address)
      local = ["", "/sockets", "localhost", "db.localhost", "127.0.0.2", "::1", "::ffff:127.0.0.1", *own]
      allowed = allowed_servers("/var/log", "db.invalid:5432")
      assert_empty (local + ["DB.invalid"]).reject { |host| allowed.include?(server(host)) }
      refute allowed.include?(server("db.invalid").with(port: 5433))
      refute allowed_servers("all").include?(server("db.invalid"))
    end

    def test_the_refusal_of_another_host_has_the_line_to_add
      servers = ["localhost", "2001:db8::1", "db.invalid"].map { |host| server(host) }
      error = assert_raises(InputError) { allowed_servers("/var/log").check(servers) }
      assert_includes error.message, "is on another host, [2001:db8::1]:5432 or db.invalid:5432, which"
      assert_includes error.hint, '`allow: ["/var/log", "[2001:db8::1]:5432", "db.invalid:5432"]`'

      error = assert_raises(InputError) { allowed_servers("all").check([server("db.invalid")]) }
      assert_match(/`allow: \["db.invalid:5432"\]` in place of `all`.*db.invalid is not known here/, error.hint)
    end

    private

    def server(host) = Datastores::Server.new(host:, port: 5432)

    def allowed_servers(*allow) = Datastores::AllowedServers.new(fake_workload(allow:))

    def addresses(url, env = {}) = Datastores::DatabaseAddresses.new(url, env:).to_a
  end
end
