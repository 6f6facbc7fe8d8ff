# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class ConfigLoadTest < ConfigCase
    def test_each_mode_has_its_own_primary_metric
      found = load_text(PLAIN + <<~YAML)
        workloads:
          a: {builtin: forum}
          b: {builtin: forum, mode: throughput}
          c: {builtin: forum, mode: throughput, rate: 50/s}
          d: {builtin: forum, mode: startup}
      YAML
      assert_equal [%w[time], %w[throughput], %w[p99], %w[startup]], %w[a b c d].map { |name| found.primary_of(name) }
    end

    def test_a_key_without_effect_in_its_mode_is_refused
      ["rate: 5", "bootsnap: cold"].each do |line|
        assert_refused("no effect in latency mode", line: 5) { workload("builtin: forum\n#{line}") }
      end
      assert_refused("cannot be interleaved") { workload("builtin: forum\nmode: startup\nschedule: interleaved") }
      assert_refused("share pages") { workload("builtin: forum\nmode: memory\nschedule: interleaved") }
      assert_refused("actions a second") { workload("builtin: forum\nmode: throughput\nrate: 0") }
    end

    def test_commands_are_words_and_never_meet_a_shell
      found = workload(<<~YAML)
        builtin: forum
        setup: |
          bin/rails db:prepare

          # why
          echo 'a > b' $HOME
        reset: [[rm, -f, a b], make clean]
      YAML
      assert_equal [%w[bin/rails db:prepare], ["echo", "a > b", "$HOME"]], found.setup
      assert_equal [["rm", "-f", "a b"], %w[make clean]], found.reset
      ["mysql < dump.sql", "a && b", "a; b", "a | b"].each do |text|
        assert_refused("shell operator") { workload("builtin: forum\nreset: #{text}") }
      end
    end

    def test_a_server_command_stands_alone
      found = variant("server: {command: unicorn -l 127.0.0.1:$PORT}")
      assert_equal %w[unicorn -l 127.0.0.1:{port}], found.server.command
      assert_refused("both `command` and `threads`") { variant("server: {command: x, threads: 2}") }
      assert_nil ServerSettings.new(threads: 2).over(ServerSettings.new(command: ["x"])).command
    end

    def test_seeds_make_a_workload_for_each
      assert_equal ["forum (seed 3)", "forum (seed 4)"], experiment("seeds: [3, 4]").workloads.map(&:name)
      assert_refused("listed twice") { experiment("seeds: [3, 3]") }
    end

    def test_a_preset_needs_its_app
      root = app
      assert_refused("not an installation of redmine") { workload("app: #{root}\npreset: redmine") }
    end

    def test_compare_uses_the_apps_own_workloads
      root = app
      write("shop/railgauge.yml", "workloads:\n  mine: {app: ., paths: /mine, users: 9}\nvariants: {a: }")
      found = Config::CommandLine.experiment(root, %w[ref=main ref=HEAD], {"users" => "2"})
      assert_equal ["mine", ["/mine"], 2, root], fields(found.workloads.first, :name, :paths, :users, :root)
      assert_equal %w[main HEAD], found.variants.map(&:ref)
    end
  end
end
