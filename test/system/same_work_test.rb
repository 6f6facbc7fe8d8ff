# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Real programs whose variants do the same work in another way, or other work. A variant's name says what it does.
  class SameWorkTest < Test
    include CommandCase
    include SmallRails

    FIXTURES = File.join(ROOT, "test/fixtures/same_work")

    def test_a_rack_app_among_its_noise
      folder = File.dirname(write("app/config.ru", File.read("#{FIXTURES}/shop.ru")))
      scenario = write("scenario.rb", File.read("#{FIXTURES}/scenario.rb"))
      found = differences(folder, %w[honest faulty], "--scenario", scenario, "--ignore", 'data-build="\w+"')

      expected = {
        %w[page body] => "- Item 117 costs 351\n+ Item 117 costs 352",
        %w[json body] => %(- "price":351\n+ "price":352),
        %w[order body] => "- 1\n- 3\n+ 3\n+ 1",
        %w[save writes] => %(- insert notes: text: "kept"\n- insert notes: text: "too"\n+ (nothing)),
        %w[move status] => "- Location: /new\n+ Location: /old",
        %w[secret body] => %(- "api_key":"[redacted]"\n+ "api_key":"[redacted]"),
        %w[call outside] => "- connect to 127.0.0.1:#{closed_port}\n+ (nothing)"
      }
      assert_equal({"faulty" => expected}, found)
    end

    # The pass after the pilot has time for no more than 125 of these requests.
    def test_a_fault_that_only_a_round_meets
      body = <<~RUBY
        sleep(0.002)
        failing = ($count += 1) == 150 && ENV["RAILGAUGE_VARIANT"] == "faulty"
        [200, {}, [failing ? "Sorry" : "Welcome, guest \#{rand(3)} of \#{$$}"]]
      RUBY
      found = differences(app(body, before: "$count = 0"), %w[faulty], sizes: %w[--actions 160 --warmup 0])
      assert_match(/\A- Welcome, guest \d of \d+\n\+ Sorry\z/, found.dig("faulty", %w[/ body]))
      assert_empty stored.pilots.first.differences
    end

    # Only the processes of the check load this part of the probe.
    def test_work_that_could_not_be_checked_gets_no_good_verdict
      folder = app("defined?(RailgaugeProbe::Work) ? [500, {}, []] : #{OK}")
      done = compare(folder, "default", "env.V=1", *QUICK)
      assert_equal "inconclusive", done.json.dig("verdicts", 0, "verdict")
      assert_includes done.json.dig("verdicts", 0, "reasons"), "work_unchecked: the work could not be checked"
      refute_includes done.json, "differences"
    end

    def test_a_rails_apps_rows_jobs_and_mail
      gems = %w[activejob actionmailer].map { |name| "gem #{name.inspect}, '~> 7.2.2'\n" }
      folder = rails(File.read("#{FIXTURES}/action.rb"), config: File.read("#{FIXTURES}/config.rb"))
      File.write("#{folder}/Gemfile", gems.join, mode: "a")
      write("shop/config/initializers/shop.rb", File.read("#{FIXTURES}/initializer.rb"))
      found = differences(folder, %w[honest faulty moved])

      assert_equal %w[faulty moved], found.keys
      assert_equal [%w[/ jobs]], found["moved"].keys
      assert_equal <<~ROWS.chomp, found.dig("faulty", %w[/ writes])
        - insert items: name: "b"
        - insert items: name: "counted"
        + insert items: name: "c"
      ROWS
      assert_equal "- CountJob [2]\n+ CountJob [3]", found.dig("faulty", %w[/ jobs])
      assert_equal "- to: ann@example.com\n+ to: bob@example.com", found.dig("faulty", %w[/ mail])
      assert_equal 3, found["faulty"].size
    end

    def test_rows_in_postgresql_and_calls_that_are_let_through
      need("PostgreSQL", PostgresServer.programs)
      service = MockServer.new { MockServer.reply }
      PostgresServer.open do |server|
        server.query("CREATE DATABASE shop")
        server.query("CREATE TABLE items (id serial PRIMARY KEY, n int)", database: "shop")
        places = "DATABASE = #{server.url("shop").inspect}\nSERVICE = #{service.port}\n"
        folder = File.dirname(write("app/config.ru", places + File.read("#{FIXTURES}/postgres.ru")))
        found = differences(folder, %w[honest faulty], "--allow", "127.0.0.1:#{service.port}")

        call = "POST 127.0.0.1:#{service.port}/sales"
        expected = {
          %w[/ writes] => "- insert items: n: 2\n+ insert items: n: 3",
          %w[/ outside] => %(- #{call} {"id":1,"n":2}\n+ #{call} {"id":1,"n":3})
        }
        assert_equal({"faulty" => expected}, found)
        assert_equal ["0"], server.query("SELECT count(*) FROM pg_trigger", database: "shop")
      end
    ensure
      service&.stop
    end

    def test_a_scripts_value
      script = write("bench.rb", File.read("#{FIXTURES}/script.rb"))
      found = differences(script, %w[honest faulty], sizes: %w[--iterations 10 --warmup 2])
      assert_equal({"faulty" => {%w[iteration value] => %(- "@total":6\n+ "@total":7)}}, found)
    end

    def test_a_commands_output
      write("job.rb", File.read("#{FIXTURES}/command.rb"))
      write("railgauge.yml", <<~'YAML')
        rounds: {exactly: 2}
        workloads:
          job: {command: ruby job.rb, iterations: 1, extract: {score: {pattern: 'score (\d+)', better: higher}}}
        variants: {plain: , honest: , faulty: }
      YAML
      railgauge("run", "--out", "run")
      assert_equal [["faulty", "value", "- sum 42 in [figure]\n+ sum 43 in [figure]"]],
        stored.differences_of("job").map { |difference| difference.to_h.values_at(:variant, :kind, :sample) }
    end

    private

    # Nothing listens there, and the fence refuses it anyway.
    def closed_port = @closed_port ||= System::Ports.free(1).first

    # By variant, then by action and kind.
    def differences(program, names, *arguments, sizes: %w[--actions 10 --warmup 2])
      specs = ["plain", *names].map { |name| "name=#{name},env.CLOSED_PORT=#{closed_port}" }
      compare(program, *specs, "--exactly", "2", *sizes, *arguments)
      run = stored
      run.differences_of(run.experiment.workloads.first.name).group_by(&:variant).transform_values do |found|
        found.to_h { |difference| [[difference.action, difference.kind], difference.sample] }
      end
    end
  end
end
