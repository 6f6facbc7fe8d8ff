# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TraitsTest < Test
    TIMES = %w[time cpu_time p50 p90 p95 p99 max allocations gc_count gc_time].freeze
    SPENDING = %w[db_time view_time queries outside_time outside_calls job_time jobs time_with_jobs].freeze
    SERVING = [*TIMES, "warmup_time", *SPENDING, "first_request", "jit_code_size"].freeze
    WAITS = %w[queue_time gvl_time pool_time].freeze
    MEMORY = %w[pss rss peak_rss].freeze
    HEAP = %w[memory_growth outside_heap live_slots free_slots fragmentation minor_gc_count major_gc_count].freeze
    UNTIMED = %w[
      allocated_bytes instructions minor_pauses minor_pause_mean minor_pause_max major_pauses major_pause_mean
      major_pause_max jit_ratio jit_side_exits
    ].freeze

    # By kind and mode, in the order that messages list them.
    READABLE = {
      %w[app latency] => SERVING + MEMORY + UNTIMED,
      %w[app throughput] => ["throughput", *SERVING, *WAITS, *MEMORY, *UNTIMED],
      %w[app startup] => %w[startup cpu_time allocations gc_time pss rss peak_rss],
      %w[app memory] => [*MEMORY, *HEAP, *TIMES, *SPENDING, "first_request", "jit_code_size", "private"],
      %w[app capacity] => %w[
        capacity throughput cpu_time allocations gc_count gc_time warmup_time db_time view_time queries outside_time
        outside_calls job_time jobs first_request jit_code_size queue_time gvl_time pool_time pss rss peak_rss
      ],
      %w[script latency] => [*TIMES, "warmup_time", "first_iteration", "jit_code_size", *MEMORY, *UNTIMED],
      %w[script memory] => [*MEMORY, *HEAP, *TIMES, "first_iteration", "jit_code_size", "private"],
      %w[command latency] => %w[time cpu_time allocations gc_count gc_time peak_rss],
      %w[command memory] => %w[pss rss peak_rss time cpu_time allocations gc_count gc_time private]
    }.freeze

    def test_each_kind_has_these_modes
      pairs = WorkloadKind::TABLE.values.flat_map { |kind| [kind.name].product(kind.modes) }
      assert_equal READABLE.keys, pairs
    end

    def test_each_kind_reads_these_metrics_in_each_mode
      READABLE.each { |(kind, mode), metrics| assert_equal metrics, workload(kind, mode).readable, "#{kind} #{mode}" }
    end

    def test_a_modes_primary_metric_is_readable_and_every_metric_is_known
      READABLE.each_key do |kind, mode|
        workload = workload(kind, mode)
        assert_includes workload.readable, workload.mode_traits.primary
        assert_empty workload.readable - Metric::TABLE.keys
      end
    end

    def test_what_a_command_prints_is_readable_too
      extract = Extract.new(name: "score", pattern: "(\\d+)", better: "higher")
      command = workload("command", "latency").with(extracts: [extract])
      assert_equal "score", command.readable.last
      assert_equal :higher, command.metrics.fetch("score").better
    end

    def test_only_an_app_under_load_is_concurrent
      concurrent = READABLE.keys.select { |kind, mode| workload(kind, mode).concurrent? }
      assert_equal [%w[app throughput], %w[app memory], %w[app capacity]], concurrent
    end

    def test_each_kind_has_its_unit
      assert_equal %w[action iteration run], %w[app script command].map { |kind| workload(kind, "latency").unit }
    end

    def test_each_mode_has_its_usual_users_and_threads
      usual = Mode::TABLE.transform_values { |mode| [mode.users, mode.threads] }
      assert_equal %w[latency throughput startup memory capacity], usual.keys
      assert_equal [[4, 1], [12, 3], [1, 1], [6, 3], [12, 3]], usual.values
    end

    private

    def workload(kind, mode) = Workload.new(name: "example", root: "/app", kind:, mode:)
  end
end
