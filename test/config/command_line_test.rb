# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class CommandLineTest < ConfigCase
    def compare(*specs, target: "forum", **options)
      Dir.chdir(scratch) { Config::CommandLine.experiment(target, specs, options.transform_keys(&:to_s)) }
    end

    def names(*specs) = compare(*specs).variants.map(&:name)

    def test_an_app_gets_the_home_page_unless_told_otherwise
      root = app
      ["shop", "shop/", "shop/config.ru", root].each do |target|
        found = compare("default", target:)
        assert_equal "shop", found.name
        assert_equal ["shop", root, ["/"]], fields(found.workloads.first, :name, :root, :paths)
      end
      scenario = write("s.rb", "")
      with_scenario = compare("default", target: "shop", scenario: "s.rb").workloads.first
      assert_equal [scenario, []], fields(with_scenario, :scenario, :paths)
      assert_refused("does not exist", at: "argument 1", hint: "`shop`") { compare("default", target: "shpo") }
    end

    def test_a_folder_wins_over_the_builtin_of_its_name
      assert_equal Workload.builtin("forum"), compare("default").workloads.first.with(locations: {})
      assert_equal app("forum"), compare("default").workloads.first.root
      assert_equal "forum", compare("default", target: "builtin:forum").workloads.first.builtin
    end

    def test_a_spec_means_what_the_same_keys_mean_in_a_file
      %w[a.rb b.rb].each { |file| write(file, "") }
      spec = "name=one,jit=off,ruby=3.10,gc.heap_growth_factor=1.1,env.A=010,server.threads=3," \
        "require=a,require=b,ruby_flags=-W0 -v"
      expected = variant(<<~YAML)
        jit: off
        ruby: 3.10
        gc: {heap_growth_factor: 1.1}
        env: {A: 010}
        server: {threads: 3}
        require: [a, b]
        ruby_flags: -W0 -v
      YAML
      assert_equal expected.with(locations: {}), compare(spec).baseline.with(locations: {})
      assert_equal "argument 2", compare(spec).baseline.locations.fetch("server.threads").to_s
    end

    def test_a_comma_belongs_to_the_value_unless_a_known_key_follows
      found = compare("env.A=a,b,c=d,,env.B=,after_boot=f(1, 2),jit=off").baseline
      assert_equal [{"A" => "a,b,c=d,", "B" => ""}, "f(1, 2)", "off"], [found.env, found.after_boot, found.jit]
    end

    def test_names_come_from_specs
      ruby = executable("r34/bin/ruby")
      assert_equal ["default", "jit=off", "ruby=r34", "env.DIR=_a_b"],
        names("default", "jit=off", "ruby=#{ruby}", "env.DIR=/a/b")
      assert_equal ["jit=off", "jit=off (2)", "jit=off (3)"], names(*["jit=off"] * 3)
      assert_equal ["default (2)", "default"], names("default", "name=default")
      assert_equal [48, 52], names(*["env.A=#{"x" * 99}"] * 2).map(&:size)
    end

    def test_secrets_stay_out_of_names_and_locations
      found = compare(
        "env.API_KEY=hunter2", "env.API_KEY=hunter2b", "env.DB=pg://u:hunter2@h/d", "after_boot=ENV['TOKEN']='hunter2'"
      ).variants
      assert_equal ["env.API_KEY", "env.API_KEY (2)", "env.DB", "after_boot"], found.map(&:name)
      refute_includes found.map(&:locations).inspect, "hunter2"
    end

    def test_mistakes_name_the_argument
      assert_refused("unknown key `maloc`", at: "argument 3", hint: "`malloc`") do
        compare("default", "jit=off,maloc=system")
      end
      assert_refused("not KEY=VALUE", at: "argument 2", hint: "`jit=yjit`") { compare("yjit") }
      assert_refused("a git revision") { compare("ref=--all") }
      assert_refused("duplicate `jit`") { compare("jit=off,jit=yjit") }
      assert_refused("argument 2 has it too", at: "argument 3") { compare("name=a", "name=a") }
      assert_refused("needs a key") { compare("gc=1") }
      assert_refused("has no keys") { compare("jit.x=1") }
      assert_refused("no value") { compare("") }
      assert_refused("not valid text") { compare("env.A=\xFF") }
      assert_refused("no variant") { compare }
    end

    def test_options
      found = compare("default", name: "x", exactly: "3", margin: "5%", seed: "7", primary: %w[time pss], rounds: nil,
        paths: %w[/a /b], schedule: "isolated", actions: "10", warmup: "0", users: "2")
      assert_equal ["x", 3, true, 0.05, 7, %w[time pss]],
        fields(found, :name, :max_rounds, :exact_rounds, :margin, :seed, :primary)
      assert_equal [%w[/a /b], "isolated", 10, 0, 2],
        fields(found.workloads.first, :paths, :schedule, :actions, :warmup, :users)
      assert_refused("ambiguous", at: "--margin") { compare("default", margin: "5") }
      assert_refused("--rounds", at: "--exactly") { compare("default", rounds: "5", exactly: "5") }
    end

    def test_secrets_stay_out_of_errors
      mistakes = %w[
        env=A=hunter2 A=hunter2 env.A=hunter2,env.A=hunter2 env.A:hunter2 env.1=hunter2 jit=off;env.A=hunter2
      ]
      mistakes.each { |spec| refute_includes assert_raises(InputError) { compare(spec) }.explanation, "hunter2" }
    end

    def test_a_margin_for_each_metric
      assert_equal [0.03, {"pss" => 0.05}], fields(compare("default", margin: "3%,pss=5%"), :margin, :margins)
      assert_equal [0.02, {"pss" => 0.05}], fields(compare("default", margin: "pss=5%"), :margin, :margins)
    end

    def own_file(workloads)
      app
      write("shop/s.rb", "")
      write("shop/railgauge.yml", "workloads: #{workloads}\nvariants: {a: {ruby: '3.3'}}")
    end

    def test_traffic_options_replace_only_the_traffic_of_the_apps_file
      settings = "env: {KEY: sandbox}, setup: seed, allow: 'db:1'"
      own_file("{read: {app: ., scenario: s.rb, #{settings}}, more: {app: ., paths: /, #{settings}}, j: {command: ls}}")
      scenario = write("s.rb", "")
      %w[shop shop/config.ru].each do |target|
        found = compare("default", target:, paths: ["/x"], users: "2")
        assert_equal [["read", ["/x"], nil, {"KEY" => "sandbox"}, [["seed"]], ["db:1"]]],
          found.workloads.map { |one| fields(one, :name, :paths, :scenario, :env, :setup, :allow) }
        assert_equal "3.3", found.baseline.ruby
      end
      assert_equal [scenario], compare("default", target: "shop", scenario: "s.rb").workloads.map(&:scenario)
    end

    def test_a_preset_adds_its_data_to_the_files_setup
      own_file("{read: {app: ., paths: /, setup: seed}}")
      preset = Preset::TABLE.fetch("redmine")
      write("shop/#{preset.mark}", "")
      assert_equal [[], preset.scenario, [["seed"], ["ruby", preset.seeds]]],
        fields(compare("default", target: "shop", preset: "redmine").workloads.first, :paths, :scenario, :setup)
    end

    def test_a_file_without_the_app_still_gives_its_ruby
      own_file("{job: {command: ls}}")
      found = compare("default", target: "shop", paths: ["/x"])
      assert_equal [["/x"], "3.3"], [found.workloads.first.paths, found.baseline.ruby]
    end

    def test_a_path_replaces_the_traffic_of_a_named_file
      file = own_file("{job: {command: ls}, read: {app: ., scenario: s.rb, setup: seed}}")
      found = Config::CommandLine.file_or_program(file, {"paths" => ["/x"]})
      assert_equal [[["/x"], nil, [["seed"]]]], found.workloads.map { |one| fields(one, :paths, :scenario, :setup) }
    end

    def test_a_mode_or_a_metric_wins_over_the_files
      own_file("{read: {app: ., paths: /, mode: throughput, rate: 5, schedule: interleaved, primary: p99}}")
      found = compare("default", target: "shop", mode: "startup", primary: ["cpu_time"])
      assert_equal ["startup", nil, nil], fields(found.workloads.first, :mode, :rate, :schedule)
      assert_equal ["cpu_time"], found.primary_of("read")
    end

    def test_variants_run_on_the_ruby_of_the_apps_own_baseline
      app
      ruby = executable("shop/old/bin/ruby")
      write("shop/railgauge.yml", "workloads: {mine: {app: ., paths: /}}\nvariants: {a: {ruby: ./old}}")
      assert_equal [ruby, "3.3"], compare("default", "ruby=3.3", target: "shop").variants.map(&:ruby)
    end
  end
end
