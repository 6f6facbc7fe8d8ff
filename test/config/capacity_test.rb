# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CapacityConfigTest < Test
    include InProcess

    def test_a_limit_chooses_the_mode_with_new_connections_and_its_own_metric
      experiment = load_file("p99: 300 ms")
      workload = experiment.workloads.first

      assert_equal ["capacity", 0.3, false], [workload.mode, workload.p99_seconds, workload.keep_alive]
      assert_equal ["capacity"], experiment.primary_of("shop")
      assert load_file("p99: 1s, keep_alive: true").workloads.first.keep_alive
    end

    def test_the_option_replaces_what_the_apps_file_says_of_another_mode
      write("shop/config.ru", "")
      write("shop/railgauge.yml", <<~YAML)
        primary: time
        workloads: {shop: {app: ., paths: /, mode: throughput, rate: 5, users: 2}}
      YAML
      given = Config::CommandLine.experiment("#{scratch}/shop", %w[default server.threads=16], {"p99" => "2s"})
      workload = Running::LoadChoice.new(given).experiment { nil }.workloads.first

      assert_equal ["capacity", nil, 24], [workload.mode, workload.rate, workload.users]
      assert_equal ["capacity"], given.primary_of("shop")
    end

    def test_keys_that_do_not_go_together_are_refused
      {
        "mode: capacity" => "capacity mode needs a limit on the p99",
        "mode: latency, p99: 1s" => "`p99` has no effect in latency mode",
        "p99: 1s, rate: 5" => "`rate` has no effect in capacity mode",
        "p99: 300" => "p99 must be a time from 1ms to 20s"
      }.each do |keys, message|
        assert_includes assert_raises(InputError) { load_file(keys) }.message, message
      end
    end

    def test_the_command_refuses_bad_options_before_it_measures
      write("shop/config.ru", "")
      {
        [] => "capacity needs a limit on the p99",
        %w[--p99 1s --workers 2,,3] => "--workers",
        %w[--p99 1s --threads 0] => "--threads",
        %w[--p99 1s --rate fast] => "actions a second",
        %w[--p99 1s --variant other] => "there is no variant named other",
        %w[--p99 1s --on ssh://one,two] => "a search sizes one machine"
      }.each do |options, message|
        assert_includes call("capacity", "#{scratch}/shop", *options, status: 2).err, message
      end
    end

    private

    def load_file(keys)
      write("shop/config.ru", "")
      text = "workloads: {shop: {app: shop, paths: /, #{keys}}}\nvariants: {a: }"
      Config::ExperimentFile.load(write("railgauge.yml", text))
    end
  end
end
