# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  # The store and its janitor before a real server, with no program.
  class PostgresCopiesTest < Test
    include FakeSlots

    SHOP = <<~SQL
      CREATE EXTENSION citext; CREATE EXTENSION pg_stat_statements; CREATE SCHEMA books;
      CREATE TABLE books.items (id serial PRIMARY KEY, n int, name citext);
      INSERT INTO books.items (n, name) SELECT n % 10, 'Café' FROM generate_series(1, 5000) n;
      CREATE FUNCTION books.bump() RETURNS void LANGUAGE sql AS 'UPDATE books.items
      SET n = n + 1;
      ';
      ANALYZE
    SQL
    PLAN = "EXPLAIN SELECT * FROM books.items WHERE n = 3"
    COUNT = "SELECT count(*) FROM books.items"
    NO_CLIENTS = 'def File.executable?(path) = !path.end_with?("pg_dump") && stat(path).executable?'

    def setup
      skip("PostgreSQL is not installed") unless PostgresServer.programs
      skip("the system has no pg gem") unless system(RbConfig.ruby, "-rpg", "-e", "", err: File::NULL)
      @notes = []
    end

    def test_an_ordinary_role_copies_another_s_database_in_use_once_it_has_what_it_was_told_to_get
      with_shop do
        url = @server.add_role("app", "", database: "shop")
        @server.console("shop") do |console|
          assert_granted(url, "ALTER ROLE app CREATEDB; GRANT USAGE ON SCHEMA books TO app; " \
            "GRANT SELECT ON ALL TABLES IN SCHEMA books TO app; GRANT SELECT ON ALL SEQUENCES IN SCHEMA books TO app;")
          ["BEGIN", "DELETE FROM books.items"].each(&console)
          with_copy(url) do |copy|
            assert_equal [["5000"], in_shop(PLAN)], [in_copy(copy, COUNT), in_copy(copy, PLAN)]
            assert_equal ["5001"], in_copy(copy, "SELECT nextval('books.items_id_seq')")
            ["SHOW server_encoding", "SELECT min(name) FROM books.items", "\\sf books.bump"].each do |sql|
              assert_equal in_shop(sql), in_copy(copy, sql)
            end
          end
          assert_equal %w[0 ROLLBACK], [COUNT, "ROLLBACK"].map(&console)
          assert_includes @notes, "The copy lacks pg_stat_statements, which only a superuser may install"
        end
        assert_rarer_rights_are_named(url)
      end
    end

    def test_without_a_client_an_idle_database_is_copied_and_one_in_use_gets_both_ways_out
      with_shop do
        env = {"RUBYOPT" => "-r#{write("no_clients.rb", NO_CLIENTS)}"}
        owner = @server.add_role("app", "CREATEDB", database: "shop")
        in_shop("ALTER DATABASE shop OWNER TO app; GRANT pg_read_all_data TO app")
        with_copy(owner, env:) { |copy| assert_equal in_shop(PLAN), in_copy(copy, PLAN) }
        @server.console("shop") do
          error = refusal(owner, env:)
          assert_match(/shop is in use, and this machine has no pg_dump of version \d+ or later/, error.message)
          assert_match(/postgresql-client-\d+.*close its sessions.*psql \(\d+\)/, error.hint)
        end
      end
    end

    def test_a_role_with_only_createdb_resets_a_copy_that_is_being_vacuumed_and_keeps_one_with_its_statistics
      with_shop(options: "-F -c autovacuum_naptime=1 -c autovacuum_vacuum_cost_limit=1") do
        with_copy(@server.add_role("app", "CREATEDB", database: "absent"), setup: [["true"]]) do |copy|
          fill = "SET ROLE app; CREATE TABLE seeds (n int) WITH (autovacuum_vacuum_cost_delay = 100); " \
            "INSERT INTO seeds SELECT generate_series(1, 50000)"
          in_copy(copy, fill)
          assert((1..600).any? { in_copy(copy, "TABLE pg_stat_progress_vacuum").grep(/railgauge/).any? || !sleep(0.1) })
          copy.start_trial
          in_copy(copy, fill)
          copy.keep_as_start([])
          copy.start_trial
          assert_equal ["-1"], in_copy(copy, "SELECT n_distinct FROM pg_stats WHERE tablename = 'seeds'")
        end
      end
    end

    def test_what_cannot_be_copied_is_named_and_leaves_nothing
      with_shop do
        assert_match(/database absent does not exist/, refusal(@server.url("absent")).message)
        wrong = @server.add_role("app", "CREATEDB", database: "shop").sub("sesame", "wrong")
        assert_match(/password authentication failed/, assert_raises(MeasureError) { with_copy(wrong) {} }.message)
        assert_no_other_host_is_dialled
        assert_another_host_is_used_once_it_is_named
        assert_two_spellings_share_one_copy

        # The server counts the length of every file, and this one takes no room.
        folder = "#{@server.folder}/data/base/#{in_shop("SELECT oid FROM pg_database WHERE datname = 'shop'").first}"
        File.open("#{folder}/hollow", "w") { |file| file.truncate(System::Disk.free_bytes(folder)) }
        full = refusal(@server.url("shop"), error: MeasureError)
        assert_match(/shop is too large for the disk: 2 copies of .* MB need/, full.message)
      end
    end

    private

    def assert_rarer_rights_are_named(url)
      in_shop("ALTER DATABASE shop SET session_replication_role = replica")
      assert_granted(url, "GRANT SET ON PARAMETER session_replication_role TO app;")
      in_shop("ALTER TABLE books.items ENABLE ROW LEVEL SECURITY")
      assert_granted(url, "ALTER ROLE app BYPASSRLS;")
      with_copy(url) { |copy| assert_equal ["replica"], in_copy(copy, "SHOW session_replication_role") }
      in_shop("CREATE VIEW books.calls AS TABLE pg_stat_statements")
      assert_granted(url, "ALTER ROLE app SUPERUSER;")
      by_socket = "postgres://app@/shop?host=#{@server.folder}&port=#{@server.port}"
      @server.console("shop") { with_copy(by_socket) { |copy| assert_equal ["5000"], in_copy(copy, COUNT) } }
    end

    # Each would reach the test's server first, if the other host were not seen.
    def assert_no_other_host_is_dialled
      both = {"host" => "127.0.0.1,db.invalid", "port" => "#{@server.port},5432"}
      services = write("services", "[far]\n#{both.map { |pair| pair.join("=") }.join("\n")}\n")
      {
        "postgres://tester@127.0.0.1:#{@server.port},db.invalid:5432/shop" => {},
        "postgres://tester@localhost/shop?#{both.map { |pair| pair.join("=") }.join("&")}" => {},
        "postgres://tester@/shop" => {"PGHOST" => both["host"], "PGPORT" => both["port"]},
        "postgres://tester@/shop?service=far" => {"PGSERVICEFILE" => services}
      }.each { |url, env| assert_includes refusal(url, env:).hint, '`allow: ["db.invalid:5432"]`' }
    end

    def assert_another_host_is_used_once_it_is_named
      System::HostNames.stub(:local?, false) do
        allow = JSON.parse(refusal(@server.url("shop")).hint[/`allow: (.*?)`/, 1])
        with_copy(@server.url("shop"), allow:) do |copy|
          assert_equal ["5000"], in_copy(copy, COUNT)
          assert_equal %w[127.0.0.1 true], copy.probe_settings.by_name["database_copies"].last(2)
        end
      end
    end

    def assert_two_spellings_share_one_copy
      with_copy(@server.url("shop")) do |copy, store|
        connection = {"host" => @server.folder, "port" => @server.port.to_s, "user" => "tester", "dbname" => "shop"}
        request = ProbeClient::CopyRequest.new(kind: "PostgreSQL database", original: "by socket", connection:)
        second = store.make_copies(request, folders: [scratch], ruby: ruby({})).first
        assert_equal copy.settings_under("by socket"), second.probe_settings
        assert_equal 2, @server.databases.grep(/railgauge/).size
      end
    end

    # Runs the very statements of the hint.
    def assert_granted(url, statements)
      told = refusal(url).hint[/`(.*)`/, 1]
      assert_equal statements, told
      in_shop(told)
    end

    def refusal(url, error: InputError, **options)
      raised = assert_raises(error) { with_copy(url, **options) {} }
      assert_equal %w[postgres shop], @server.databases
      raised
    end

    def with_copy(url, env: {}, **fields)
      store = Datastores::Postgres.new(fake_workload(**fields), notify: ->(note) { @notes << note })
      copy = store.make_copies(ProbeClient::CopyRequest.for_url(url, gems: ["pg"]), folders: [scratch], ruby: ruby(env))
      copy.first.start_trial
      yield copy.first, store
    ensure
      store.close
    end

    def ruby(env) = System::Command.new(argv: [RbConfig.ruby], env: {"PATH" => ENV["PATH"], **env})

    def in_copy(copy, sql) = @server.query(sql, database: copy.env["DATABASE_URL"][/railgauge_\w+/])

    def in_shop(sql) = @server.query(sql, database: "shop")

    def with_shop(**options)
      PostgresServer.open(**options) do |server|
        @server = server
        server.query("CREATE DATABASE shop TEMPLATE template0 ENCODING 'LATIN1'")
        in_shop(SHOP)
        yield
        assert_equal %w[postgres shop], server.databases
      end
    end
  end
end
