# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LoadChoiceTest < Test
    def test_a_malloc_workers_or_threads_get_the_run_that_names_throughput_mode
      %w[malloc=jemalloc env.MALLOC_ARENA_MAX=2 server.workers=2 server.threads=5 env.WEB_CONCURRENCY=2].each do |spec|
        digests = [chosen(spec), written(spec, "mode" => "throughput")].map { Store::Planning.new(_1, {}).digest }
        assert_equal(*digests, spec)
      end
    end

    def test_other_changes_and_given_questions_keep_one_action_at_a_time
      %w[jit=yjit malloc=system server.workers=0 env.A=1].each { |spec| assert_equal written(spec), chosen(spec) }
      [{"mode" => "latency"}, {"mode" => "memory"}, {"primary" => ["time"]}, {"users" => "1"}].each do |options|
        assert_equal written("malloc=jemalloc", options), chosen("malloc=jemalloc", options)
      end
    end

    def test_given_users_and_metrics_are_kept_and_otherwise_every_thread_gets_a_user
      experiment = chosen("server.threads=32", "users" => "5", "primary" => ["pss"])
      assert_equal ["throughput", 5], experiment.workloads.first.to_h.values_at(:mode, :users)
      assert_equal ["pss"], experiment.primary_of("app")
      assert_equal 32, chosen("server.threads=32").workloads.first.users
    end

    def test_only_an_open_question_of_speed_on_a_server_that_can_take_load_may_be_tried_under_it
      open = ->(*arguments) { Running::LoadChoice.new(written(*arguments)).open_to_load }
      assert_equal ["app"], open.call("env.A=1")
      assert_empty open.call("env.A=1", {"mode" => "latency"})
      assert_empty open.call("env.A=1", {"primary" => ["allocations"]})
      assert_empty open.call("server.threads=1,env.A=1", {}, "server.threads=1")
    end

    private

    def written(spec, options = {}, baseline = "default")
      Config::CommandLine.experiment(File.dirname(write("app/config.ru", "")), [baseline, spec], options)
    end

    def chosen(...) = Running::LoadChoice.new(written(...)).experiment { nil }
  end
end
