# frozen_string_literal: true

require "test_helper"

module Railgauge
  # The servers' own clients, under a real warden, before a server that has the user's databases and a copy.
  class MysqlGateTest < Test
    include MysqlCase

    INSERT = "INSERT INTO items VALUES (1)"

    def setup
      skip("the kernel cannot fence: #{Fence::Guard.kernel_problem}") if Fence::Guard.kernel_problem
    end

    def test_mariadb_s_client_reaches_the_copy_or_nothing
      assert_gate_holds(:mariadb)
      assert_files_and_long_statements_pass
      assert_noise_ends_no_warden
    end

    def test_mysql_s_client_reaches_the_copy_or_nothing = assert_gate_holds(:mysql)

    private

    def assert_gate_holds(product)
      fill_server(product)
      [["--socket=#{@server.socket}", "shop"], ["--compress", "shop"]].each do |words|
        assert_predicate client(*words, "-e", INSERT), :success
      end
      assert_predicate client("-e", "USE shop; #{INSERT}; INSERT INTO shop.items VALUES (1)"), :success
      [["other", "-e", INSERT], ["-e", "USE other; #{INSERT}"], ["shop", "-e", "DELETE FROM other.items"],
        ["-e", "DROP DATABASE other"]].each do |words|
        assert_match(/has no copy of the database "other"/, client(*words).output)
      end
      assert_match(/the use of the database other at 127.0.0.1:#{@server.port}/, @channel.events.refusals.first.to_s)
      assert_equal [%w[0], %w[0], %w[0 1 1 1 1]], %w[shop other copy].map { |name| items(name) }
      dumper = @client.sub(/mariadb\z/, "mariadb-") + "dump"
      dump = run_program(dumper, *client_words("--no-tablespaces", "--single-transaction=0", "shop").drop(1))
      assert_match(/\(0\)(,\s*\(1\)){4};/, dump.output)
    end

    # The file has over 256 packets, each of which begins as a forbidden command does.
    def assert_files_and_long_statements_pass
      write("slot/rows", "\b" * 5_000_000)
      @server.query("SET GLOBAL max_allowed_packet = 64000000; CREATE TABLE copy.texts (text longblob)")
      write("slot/long.sql", <<~SQL)
        LOAD DATA LOCAL INFILE 'rows' INTO TABLE texts;
        INSERT INTO shop.texts VALUES ('#{"x" * 17_000_000}');
      SQL
      assert_predicate client("--local-infile", "--max-allowed-packet=64M", "shop", "-e", "SOURCE long.sql"), :success
      assert_equal %w[5000000 17000000], @server.query("SELECT LENGTH(text) FROM copy.texts")
    end

    def assert_noise_ends_no_warden
      assert_equal "10", run_program(RbConfig.ruby, "-rsocket", "-e", <<~RUBY).output
        random = Random.new(1)
        dial = ->(&block) { UNIXSocket.open("#{@server.socket}", &block) }
        200.times do |number|
          body = [random.rand(2**32) | 0x208].pack("V") + random.bytes(random.rand(60)).tr("a-z", "\\0")
          noise = number.even? ? random.bytes(random.rand(20)) : [body.bytesize | 1 << 24].pack("V") + body
          dial.call { |socket| socket.write(noise) }
        end
        print dial.call { |socket| socket.read(5).getbyte(4) }
      RUBY
    end

    # The janitor logs in before any trial, after which MySQL takes the password without TLS.
    def fill_server(product)
      use_server(product, grants: ["*.*"])
      @client = MysqlServer.programs(product).last
      in_shop("CREATE TABLE items (n int); INSERT INTO items VALUES (0)")
      %w[copy other].each { in_shop("CREATE DATABASE #{_1}; CREATE TABLE #{_1}.items LIKE items") }
      %w[copy other].each { in_shop("INSERT INTO #{_1}.items VALUES (0)") }
      assert system(*client_words("-e", "DO 0"), err: File::NULL)
    end

    def items(database) = @server.query("SELECT n FROM items ORDER BY 1", database:)

    def client_words(*words)
      server = words.any?(/--socket/) ? [] : ["-h127.0.0.1", "-P#{@server.port}"]
      [@client, "--no-defaults", *server, "-uapp", "-pp@ss word", *words]
    end

    def client(*words) = run_program(*client_words(*words))

    def run_program(*argv)
      slot = FileUtils.mkdir_p("#{scratch}/slot").first
      permits = Fence::Permits.new(Workload.builtin("forum"), folder: slot).settings(watch_writes: false)
      database_copies = ["MySQL", "key", "shop", "copy", @server.socket, @server.port.to_s, "", "false"]
      settings = permits + ProbeClient::ProbeSettings.of({"database_copies" => database_copies})
      @channel = ProbeClient::Channel.new("#{slot}/probe", settings)
      command = System::Command.new(argv:, env: {"HOME" => slot}, chdir: slot)
      FileUtils.rm_f("#{slot}/log")
      probed = ProbeClient::ProbedCommand.new(command:, channel: @channel)
      Fence::Warden.capture(probed, log: "#{slot}/log", timeout_seconds: 120.0)
    end
  end
end
