# frozen_string_literal: true

require "test_helper"

module Railgauge
  class BottleneckTest < Test
    def test_full_cores_are_cpu_however_many_threads_wait_for_the_gvl
      assert_equal "cpu", limit(throughput: 390.0, workers: 2, readings: {"gvl_time" => 0.02})
    end

    def test_a_full_process_beside_an_idle_core_is_the_gvl_unless_it_has_one_thread
      assert_equal "gvl", limit(throughput: 190.0)
      assert_equal "cpu", limit(throughput: 190.0, threads: 1)
    end

    def test_busy_neighbours_are_the_limit_only_of_a_server_that_computes
      assert_equal "cpu", limit(throughput: 200.0, workers: 2, diagnostics: {"all_cpu" => 0.01})
      assert_equal "threads", limit(diagnostics: {"server_cpu" => 0.0003, "client_cpu" => 0.0004, "all_cpu" => 0.02})
    end

    def test_waits_are_told_apart
      assert_equal "threads", limit
      assert_equal "database_pool", limit(readings: {"pool_time" => 0.03})
      assert_equal "database", limit(readings: {"db_time" => 0.04}, diagnostics: {"alone_db_time" => 0.005})
    end

    def test_queries_that_are_slow_alone_too_only_need_more_threads
      assert_equal "threads", limit(readings: {"db_time" => 0.045}, diagnostics: {"alone_db_time" => 0.04})
    end

    def test_a_wait_for_the_gvl_after_a_query_is_not_the_database
      readings = {"db_time" => 0.02, "gvl_time" => 0.015}

      assert_equal "threads", limit(readings:, diagnostics: {"alone_db_time" => 0.005})
    end

    def test_the_client_is_named_when_it_is_busy_or_has_too_few_users
      assert_equal "client", limit(diagnostics: {"client_busy_share" => 0.97})
      assert_equal "client", limit(users: 4)
    end

    private

    def limit(throughput: 100.0, workers: 0, threads: 5, users: 12, readings: {}, diagnostics: {})
      in_app = [[workers, 1].max * threads, users].min / throughput
      readings = {"throughput" => throughput, "in_app" => in_app}.merge(readings)
      trial = CapacityTrials.of(Trial.new(variant: "one", readings:, diagnostics:), limit: 0.3)
      conditions = Analysis::Capacity::Conditions.new([trial])
      Analysis::Capacity::Bottleneck.new(conditions, ServerDescription.new(workers:, threads:), users:).name
    end
  end
end
