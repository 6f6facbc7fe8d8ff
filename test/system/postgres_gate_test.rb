# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Clients of every sort, under a real warden, before a real PostgreSQL that has the user's databases and a copy.
  class PostgresGateTest < Test
    # Speaks the protocol itself, as JDBC does. It prints the type of the server's first answer.
    PLAIN_CLIENT = <<~'RUBY'
      require "socket"
      def greet(socket, parameters)
        body = [3, 0].pack("nn") + parameters.flatten.join("\0") + "\0\0"
        socket.write([body.bytesize + 4].pack("N") + body)
        print socket.read(1)
      end
    RUBY

    def setup
      skip("PostgreSQL is not installed") unless PostgresServer.programs
      skip("the kernel cannot fence: #{Fence::Guard.kernel_problem}") if Fence::Guard.kernel_problem
    end

    def test_postgresql_s_own_programs_reach_the_copy_or_nothing
      with_server do
        insert = ["-c", "INSERT INTO items VALUES (1)"]
        [["-h", "localhost"], ["-h", "127.0.0.1"], ["-h", @server.folder]].each do |host|
          assert_predicate run_program("psql", *host, "shop", *insert), :success
          assert_match(/has no copy of the database "other"/, run_program("psql", *host, "other", *insert).output)
        end
        assert_equal ["the use of the database other at #{@server.folder}/.s.PGSQL.#{@server.port}, by psql"], refusals
        assert_equal [%w[0], %w[0], %w[0 1 1 1]], %w[shop other copy].map { |name| items(name) }

        write("slot/dump.sql", "COPY items FROM stdin;\n#{"2\n" * 100_000}\\.\n")
        assert_equal "COPY 100000\n", run_program("psql", "shop", "-f", "dump.sql").output
        assert_equal 100_000, run_program("pg_dump", "shop").output.lines.count("2\n")
        assert_a_query_can_be_cancelled
        assert_no_other_database_changes
      end
    end

    def test_a_client_of_its_own_making_reaches_the_copy_or_nothing
      with_server do
        assert_equal "RREEEE", run_ruby(<<~RUBY).output
          dial = -> { TCPSocket.new("127.0.0.1", #{@server.port}) }
          greet(dial.call, [%w[user tester], %w[database copy]])
          both_families = Socket.new(:INET6, :STREAM) rescue nil
          both_families&.connect(Socket.sockaddr_in(#{@server.port}, "::ffff:127.0.0.1"))
          greet(both_families || dial.call, [%w[user tester], %w[database shop]])
          greet(dial.call, [%w[user other]])
          greet(dial.call, [%w[user tester], %w[database copy], %w[database other]])
          greet(dial.call, [%w[user tester], %w[database copy], %w[replication database]])
          greet(dial.call, [%w[user tester], ["database", ""]])
        RUBY
        assert_the_socket_keeps_its_flags
        assert_noise_ends_no_warden
      end
    end

    def test_allow_opens_no_database_unless_it_is_shared
      with_server do
        allow = ["localhost:#{@server.port}", @server.folder]
        insert = ["-c", "INSERT INTO items VALUES (1)"]
        %w[shop other].each { |name| run_program("psql", name, *insert, allow:, remote: true) }
        assert_equal ["the use of the database other at 127.0.0.1:#{@server.port}, by psql"], refusals
        assert_match(/lets no trial create/, run_program("psql", "shop", "-c", "DROP DATABASE shop", allow:).output)
        ["127.0.0.1", @server.folder].each do |host|
          early = run_program("psql", "-h", host, "shop", *insert, allow:, copied: false)
          assert_match(/has no copy of the database "shop"/, early.output)
        end
        assert_equal [%w[0], %w[0], %w[0 1]], %w[shop other copy].map { |name| items(name) }

        %w[shop other].each { |name| run_program("psql", name, *insert, allow:, shared: true) }
        assert_equal [%w[0], %w[0 1], %w[0 1 1]], %w[shop other copy].map { |name| items(name) }
      end
    end

    private

    def assert_a_query_can_be_cancelled
      outcome = run_program("timeout", "-s", "INT", "1", "psql", "shop", "-c", "SELECT pg_sleep(60)")
      assert_match(/canceling statement due to user request/, outcome.output)
    end

    def assert_no_other_database_changes
      changes = ["-- a dump\nDROP DATABASE IF EXISTS shop", 'alter database "shop" rename to x', "CREATE DATABASE x"]
      changes.each { |sql| assert_match(/lets no trial create, alter/, run_program("psql", "shop", "-c", sql).output) }
      assert_predicate run_program("psql", "shop", "-c", "ALTER DATABASE copy SET work_mem = '5MB'"), :success
      refute_predicate run_program("dropdb", "shop"), :success
      assert_match(/lets no trial replicate/, run_program("pg_basebackup", "-D", "backup").output)
      assert_equal %w[copy other postgres shop], @server.databases
    end

    def assert_the_socket_keeps_its_flags
      assert_equal "[true, false][false, true]", run_ruby(<<~RUBY).output
        require "io/nonblock"
        [true, false].each do |flag|
          socket = Socket.new(:INET, :STREAM)
          socket.nonblock = flag
          socket.close_on_exec = !flag
          socket.connect(Socket.sockaddr_in(#{@server.port}, "127.0.0.1"))
          print [socket.nonblock?, socket.close_on_exec?].inspect
        end
      RUBY
    end

    def assert_noise_ends_no_warden
      assert_equal "R", run_ruby(<<~'RUBY').output
        random = Random.new(1)
        200.times do |number|
          body = [3, 0].pack("nn") + Array.new(random.rand(40)) { ["\0", "user", "\xff"].sample(random:) }.join.b
          noise = number.even? ? random.bytes(random.rand(20)) : [body.bytesize + 4].pack("N") + body
          TCPSocket.open("127.0.0.1", ENV["PGPORT"]) { |socket| socket.write(noise) }
        end
        greet(TCPSocket.new("127.0.0.1", ENV["PGPORT"]), [%w[user tester], %w[database shop]])
      RUBY
    end

    def with_server
      PostgresServer.open do |server|
        @server = server
        server.query("CREATE DATABASE shop")
        server.query("CREATE TABLE items (n int); INSERT INTO items VALUES (0)", database: "shop")
        %w[copy other].each { |name| server.query("CREATE DATABASE #{name} TEMPLATE shop") }
        yield
      end
    end

    def items(database) = @server.query("SELECT n FROM items ORDER BY 1", database:)

    def refusals = @channel.events.refusals.map(&:to_s)

    def run_ruby(code) = run_program(RbConfig.ruby, "-e", PLAIN_CLIENT + code)

    def run_program(*argv, allow: [], copied: true, shared: false, remote: false)
      slot = FileUtils.mkdir_p("#{scratch}/slot").first
      permits = Fence::Permits.new(Workload.builtin("forum").with(allow:), folder: slot).settings(watch_writes: false)
      copy = ["PostgreSQL", "key", "shop", "copy", "127.0.0.1", @server.port.to_s, "127.0.0.1", remote.to_s]
      of_data = {"database_copies" => (copy if copied), "shared_database" => shared}
      settings = permits + ProbeClient::ProbeSettings.of(of_data)
      @channel = ProbeClient::Channel.new("#{slot}/probe", settings)
      env = {"PGHOST" => "127.0.0.1", "PGPORT" => @server.port.to_s, "PGUSER" => "tester", "HOME" => slot}
      env["PATH"] = "#{PostgresServer.programs}:#{ENV["PATH"]}"
      command = System::Command.new(argv: ["/usr/bin/env", *argv], env:, chdir: slot)
      FileUtils.rm_f("#{slot}/log")
      probed = ProbeClient::ProbedCommand.new(command:, channel: @channel)
      Fence::Warden.capture(probed, log: "#{slot}/log", timeout_seconds: 120.0)
    end
  end
end
