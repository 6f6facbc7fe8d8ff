# frozen_string_literal: true

require "socket"
require "test_helper"

module Railgauge
  # What the probe does for real programs: its own fence, and the copies that it leads them to.
  class ProbeFenceTest < Test
    include CommandCase
    include SmallRails

    FALLBACK = {"RAILGAUGE_FENCE" => "probe"}.freeze
    SQLITE_SEED = "require 'sqlite3'; SQLite3::Database.new(ARGV[0]).execute('CREATE TABLE items AS SELECT 1 n')"
    SQLITE_JOB = <<~'RUBY'
      require "sqlite3"
      folder = ARGV.fetch(0)
      database = SQLite3::Database.new(":memory:")
      database.execute("ATTACH '#{folder}/literal.db' AS literal")
      database.execute("ATTACH DATABASE ? AS bound", ["#{folder}/bound.db"])
      database.execute_batch2("SELECT 1; ATTACH '#{folder}/' || 'batch.db' AS batch")
      tables = %w[literal bound batch].map { |name| [database, "#{name}.items"] }
      names = ["file://localhost#{folder}/host.db", "file:#{folder}/a%20b.db?mode=rw"]
      tables += names.map { |name| [SQLite3::Database.new(name), "items"] }
      tables.each do |connection, table|
        connection.execute("INSERT INTO #{table} VALUES (2)")
        raise "#{table} is no fresh copy" unless connection.execute("SELECT n FROM #{table}") == [[1], [2]]
      end
      database.execute("VACUUM literal INTO '#{folder}/backup.db'")
      raise "no backup" unless SQLite3::Database.new("#{folder}/backup.db").execute("SELECT * FROM items").size == 2
    RUBY

    def test_puma_under_the_probes_fence_goes_on_past_what_it_swallows_and_stops_at_the_rest
      file = write("user/notes.txt", "precious")
      TCPServer.open("127.0.0.1", 0) do |listener|
        port = listener.addr[1]
        boot = "require 'socket'; METRICS = UDPSocket.new; METRICS.connect('127.0.0.2', #{port})"
        app(<<~RUBY, before: boot, folder: "shop")
          METRICS.write("request")
          (TCPSocket.new("localhost", #{port}) && exit!) rescue nil
          File.write(#{file.inspect}, "x") rescue (raise if ENV["STRICT"])
          File.write("log/own.log", "x")
          #{OK}
        RUBY
        shop_experiment("server: {workers: 1}", variants: "{a: }")
        railgauge("run", "--out", "run", env: FALLBACK)
        assert_equal :wait_readable, listener.accept_nonblock(exception: false)

        expected = {"127.0.0.2:#{port}" => "config.ru:1", "localhost:#{port}" => "config.ru:4", file => "config.ru:5"}
        pilot = JSON.parse(File.read(Dir.glob("#{scratch}/run/workloads/shop/pilot*.json").first))
        assert_equal expected, pilot["refusals"].to_h { |refusal| refusal.values_at("target", "line") }
        assert_equal "probe", pilot["guard"]

        shop_experiment("env: {STRICT: 1}", variants: "{a: }")
        assert_match(/a write to #{file}, at config.ru:5.*allow/m, railgauge("run", env: FALLBACK, status: 3).err)
      end
      assert_equal "precious", File.read(file)
    end

    def test_a_command_and_a_scripts_child_without_a_gemfile_get_copies_of_sqlite_files
      need("the sqlite3 gem", unbundled_ruby("require 'sqlite3'"))
      ["literal", "bound", "batch", "host", "a b"].each do |name|
        unbundled_ruby(SQLITE_SEED, write("user/#{name}.db", ""))
      end
      before = contents("#{scratch}/user")
      write("jobs/job.rb", SQLITE_JOB)
      write("jobs/bench.rb", "system('ruby', 'job.rb', '#{scratch}/user') or abort\nrun_benchmark { sleep 0.001 }")
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads:
          job: {command: ruby job.rb #{scratch}/user, dir: jobs, iterations: 1}
          bench: {script: jobs/bench.rb, iterations: 5, warmup: 1}
        variants: {a: }
      YAML
      railgauge("run")
      assert_equal before, contents("#{scratch}/user")
    end

    def test_active_storage_uses_the_copys_disk_whatever_the_service
      write("user/ab/cd/abcdef", "old")
      before = contents("#{scratch}/user")
      services = {
        amazon: {service: "S3", bucket: "shop"}, google: {service: "GCS", public: true},
        azure: {service: "AzureStorage"}, outside: {service: "Disk", root: "#{scratch}/user"},
        both: {service: "Mirror", primary: "amazon", mirrors: []}
      }
      config = "require 'active_storage/engine'; config.active_storage.service_configurations = #{services}"
      rails(<<~RUBY, config:, gems: %w[activestorage])
        services = #{services.keys}.map { |name| ActiveStorage::Blob.services.fetch(name) }
        services.first(4).each { |service| service.upload("fresh", StringIO.new("new")) }
        raise "lost" unless services.map { |service| service.download("fresh") }.uniq == ["new"]
        file = {expires_in: 60, filename: ActiveStorage::Filename.new("a"), content_type: nil, disposition: :inline}
        services.first(3).each { |service| service.url("fresh", **file) }

        outside = services[3]
        $old ||= outside.download("abcdef").tap { outside.delete("abcdef") }
        raise "not copied once" unless $old == "old" && !outside.exist?("abcdef")
      RUBY
      shop_experiment("users: 1", variants: "{a: }")
      railgauge("run")
      assert_equal before, contents("#{scratch}/user")
    end

    private

    def unbundled_ruby(code, *arguments)
      Bundler.with_unbundled_env { system(RbConfig.ruby, "-e", code, *arguments, err: File::NULL) }
    end
  end
end
