# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class ConfigLoadTest < ConfigCase
    def test_each_mode_has_its_own_primary_metric
      found = load_text("#{PLAIN}workloads:\n  a: {builtin: forum}\n  b: {builtin: forum, mode: throughput}\n  c: {builtin: forum, mode: throughput, rate: 50/s}\n  d: {builtin: forum, mode: startup}")
      assert_equal [%w[time], %w[throughput], %w[p99], %w[startup]], %w[a b c d].map { |name| found.primary_of(name) }
    end

    def test_a_key_without_effect_in_its_mode_is_refused
      ["rate: 5", "bootsnap: cold"].each { |line| assert_refused("no effect in latency mode", line: 5) { workload("builtin: forum\n#{line}") } }
      assert_refused("cannot be interleaved") { workload("builtin: forum\nmode: startup\nschedule: interleaved") }
      assert_refused("actions a second") { workload("builtin: forum\nmode: throughput\nrate: 0") }
    end

    def test_commands_are_words_and_never_meet_a_shell
      found = workload("builtin: forum\nsetup: |\n  bin/rails db:prepare\n\n  # why\n  echo 'a > b' $HOME\nreset: [[rm, -f, a b], make clean]")
      assert_equal [[%w[bin/rails db:prepare], ["echo", "a > b", "$HOME"]], [["rm", "-f", "a b"], %w[make clean]]], [found.setup, found.reset]
      ["mysql < dump.sql", "a && b", "a; b", "a | b"].each { |text| assert_refused("shell operator") { workload("builtin: forum\nreset: #{text}") } }
    end

    def test_a_server_command_stands_alone
      assert_equal %w[unicorn -l 127.0.0.1:{port}], variant("server: {command: unicorn -l 127.0.0.1:$PORT}").server.command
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
      File.write(File.join(app, "railgauge.yml"), "workloads:\n  mine: {app: ., paths: /mine, users: 9}\nvariants: {a: }")
      found = Config::CommandLine.experiment(app, %w[ref=main ref=HEAD], {"users" => "2"})
      assert_equal [["mine", ["/mine"], 2, app], %w[main HEAD]], [found.workloads.first.to_h.values_at(:name, :paths, :users, :root), found.variants.map(&:ref)]
    end
  end
end
