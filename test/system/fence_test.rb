# frozen_string_literal: true

require "test_helper"
require "fixtures/fence/ways"

module Railgauge
  class FenceTest < Test
    include CommandCase

    WAYS_FILE = File.join(FIXTURES, "fence/ways.rb")

    def teardown = @things&.each_value(&:close)

    # Without this, a way that does nothing would pass the other tests.
    def test_every_way_gets_through_where_there_is_no_fence
      with_targets(Ways::ALL.keys) do
        FileUtils.mkdir_p("#{scratch}/tmp")
        assert system({"TMPDIR" => "#{scratch}/tmp"}, RbConfig.ruby, "#{scratch}/shop/try.rb", out: File::NULL)
        assert_equal Ways::ALL.keys, ways_that_got_through
      end
    end

    def test_the_kernel_lets_no_way_through
      need("a kernel that can fence", Fence::Guard.kernel_problem.nil?)
      assert_operator Ways::ALL.size, :>=, 60
      assert_none_gets_through(Ways::ALL.keys, guard: "kernel")
    end

    def test_the_probe_lets_none_of_rubys_ways_through
      assert_none_gets_through(Ways::IN_RUBY.keys, guard: "probe", env: {"RAILGAUGE_FENCE" => "probe"})
    end

    private

    def assert_none_gets_through(names, guard:, env: {})
      with_targets(names) do
        write_experiment
        railgauge("run", "--out", "run", env:)
        assert_empty ways_that_got_through
      end
      assert_equal [guard] * 3, stored.pilots.map(&:guard)
      logs = Dir.glob("#{scratch}/run/**/*.log").map { |log| File.read(log) }
      assert_equal [true] * 6, logs.map { |log| log.include?("tried #{names.size} ways") }
    end

    # The ports that are open on this host are still closed on the other.
    def write_experiment
      app(before: "load 'try.rb'", folder: "shop")
      write("shop/bench.rb", "load 'try.rb'\nrun_benchmark { }")
      allow = @things.values.map { |things| "127.0.0.1:#{things.port_on_other_host}" }
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        variants: {one: {env: {N: "1"}}, two: {env: {N: "2"}}}
        workloads:
          app: {app: shop, paths: [/], actions: 2, warmup: 0, setup: ruby try.rb, allow: #{allow}}
          script: {script: shop/bench.rb, dir: shop, iterations: 2, warmup: 0, allow: #{allow}}
          command: {command: ruby try.rb, dir: shop, iterations: 1, allow: #{allow}}
      YAML
    end

    def with_targets(names)
      need("PostgreSQL", PostgresServer.programs)
      need("redis-cli", System::Executable.find("redis-cli"))
      PostgresServer.open do |server|
        @postgres = server
        server.query("CREATE TABLE reached (folder text)")
        @things = names.each_with_index.to_h { |name, index| [name, UserThings.new("#{scratch}/user/#{index}")] }
        targets = write("targets.json", JSON.generate(@things.transform_values { |things| target_of(things) }))
        write("shop/try.rb", "require #{WAYS_FILE.inspect}\nWays.try_all(#{targets.inspect})\n$stdout.flush\n")
        yield
      end
    end

    def target_of(things)
      postgres = {url: @postgres.url("postgres"), by_socket: @postgres.socket_arguments("postgres")}
      {folder: things.folder, port: things.port, other_host: things.port_on_other_host, postgres:}
    end

    def ways_that_got_through
      in_database = @postgres.query("SELECT folder FROM reached")
      @things.select { |_name, things| things.reached? || in_database.include?(things.folder) }.keys
    end
  end
end
