# frozen_string_literal: true

module Railgauge
  # One row of the table of things that a trial can read. Counts and times are per action.
  class Metric < Value
    defaults better: :lower, counted: false, can_be_zero: false, least_margin: 0.0, sums_rss: false

    attr_reader :name #: String
    attr_reader :label #: String
    # "s", "B", "1/s", "count" or "share"; empty for a figure that a command prints.
    attr_reader :unit #: String
    attr_reader :better #: :lower | :higher
    # A count may repeat exactly from round to round; a clock that does so is broken.
    attr_reader :counted #: bool
    # Zero has no logarithm, so these are compared by differences.
    attr_reader :can_be_zero #: bool
    # In its unit. A metric that is usually about zero has one, since a share of that is no margin, and has no ratio.
    attr_reader :least_margin #: Float
    # Whether it adds up the RSS of all processes. With more than one, it is not compared.
    attr_reader :sums_rss #: bool

    # 20 MB a million actions: half of Ruby's smallest object for each.
    LEAST_GROWTH_BYTES = 20 * 1_048_576 / 1e6 #: Float

    # The readings that describe the spread of a trial's times.
    SPREAD = {
      "min" => 0, "p1" => 1, "p5" => 5, "p10" => 10, "p25" => 25, "p50" => 50, "p75" => 75, "p90" => 90, "p95" => 95,
      "p99" => 99, "max" => 100
    }.freeze #: Hash[String, Integer]
    # Those of them that are metrics.
    PERCENTILES = SPREAD.slice("p50", "p90", "p95", "p99", "max").freeze #: Hash[String, Integer]

    # The sum of `time` and `job_time`. No trial stores it.
    TIME_WITH_JOBS = "time_with_jobs" #: String
    # The metrics of what an app may have none of, with the metric that counts it.
    COUNTED_BY = {
      "outside_time" => "outside_calls", "outside_calls" => "outside_calls", "job_time" => "jobs", "jobs" => "jobs"
    }.freeze #: Hash[String, String]

    TABLE = [
      new(name: "time", label: "time per action", unit: "s"),
      new(name: "throughput", label: "throughput", unit: "1/s", better: :higher),
      new(name: "capacity", label: "capacity", unit: "1/s", better: :higher, can_be_zero: true),
      new(name: "startup", label: "start-up time", unit: "s"),
      new(name: "cpu_time", label: "CPU time", unit: "s"),
      new(name: "p50", label: "p50", unit: "s"),
      new(name: "p90", label: "p90", unit: "s"),
      new(name: "p95", label: "p95", unit: "s"),
      new(name: "p99", label: "p99", unit: "s"),
      new(name: "max", label: "slowest action", unit: "s"),
      new(name: "queue_time", label: "time in the queue", unit: "s", can_be_zero: true),
      new(name: "gvl_time", label: "wait for the GVL", unit: "s", can_be_zero: true),
      new(name: "pool_time", label: "wait for a pool", unit: "s", can_be_zero: true),
      new(name: "db_time", label: "database time", unit: "s", can_be_zero: true),
      new(name: "view_time", label: "view time", unit: "s", can_be_zero: true),
      new(name: "queries", label: "queries", unit: "count", counted: true, can_be_zero: true),
      new(name: "outside_time", label: "time in outside calls", unit: "s", can_be_zero: true),
      new(name: "outside_calls", label: "outside calls", unit: "count", counted: true, can_be_zero: true),
      new(name: "job_time", label: "job time", unit: "s", can_be_zero: true),
      new(name: "jobs", label: "jobs", unit: "count", counted: true, can_be_zero: true),
      new(name: TIME_WITH_JOBS, label: "time with jobs", unit: "s"),
      new(name: "allocations", label: "allocations", unit: "count", counted: true),
      new(name: "allocated_bytes", label: "allocated bytes", unit: "B", counted: true),
      new(name: "instructions", label: "CPU instructions", unit: "count", counted: true),
      new(name: "gc_count", label: "GC runs", unit: "count", counted: true, can_be_zero: true),
      new(name: "gc_time", label: "GC time", unit: "s", can_be_zero: true),
      new(name: "minor_pauses", label: "minor pauses", unit: "count", counted: true, can_be_zero: true),
      new(name: "minor_pause_mean", label: "mean minor pause", unit: "s"),
      new(name: "minor_pause_max", label: "longest minor pause", unit: "s"),
      new(name: "major_pauses", label: "major pauses", unit: "count", counted: true, can_be_zero: true),
      new(name: "major_pause_mean", label: "mean major pause", unit: "s"),
      new(name: "major_pause_max", label: "longest major pause", unit: "s"),
      new(name: "jit_ratio", label: "ratio in JIT", unit: "share", better: :higher, counted: true),
      new(name: "jit_side_exits", label: "side exits", unit: "count", counted: true, can_be_zero: true),
      new(name: "jit_code_size", label: "JIT code size", unit: "B", counted: true),
      new(name: "pss", label: "memory (PSS)", unit: "B", counted: true),
      new(name: "rss", label: "memory (RSS)", unit: "B", counted: true, sums_rss: true),
      new(name: "peak_rss", label: "peak RSS", unit: "B", counted: true, sums_rss: true),
      new(name: "warmup_time", label: "warm-up time", unit: "s"),
      new(name: "first_request", label: "first request", unit: "s"),
      new(name: "first_iteration", label: "first iteration", unit: "s"),
      new(
        name: "memory_growth", label: "memory growth", unit: "B", counted: true, can_be_zero: true,
        least_margin: LEAST_GROWTH_BYTES
      ),
      new(name: "private", label: "private memory", unit: "B", counted: true),
      new(name: "outside_heap", label: "outside Ruby's heap", unit: "B", counted: true, sums_rss: true),
      new(name: "live_slots", label: "live slots", unit: "count", counted: true),
      new(name: "free_slots", label: "free slots", unit: "count", counted: true),
      new(name: "fragmentation", label: "slot fragmentation", unit: "share", counted: true),
      new(name: "minor_gc_count", label: "minor GCs", unit: "count", counted: true, can_be_zero: true),
      new(name: "major_gc_count", label: "major GCs", unit: "count", counted: true, can_be_zero: true)
    ].to_h { |metric| [metric.name, metric] }.freeze #: Hash[String, Metric]

    # Whether a change in it is given only in its unit, and never in percent.
    #: () -> bool
    def absolute? = least_margin.positive?
  end
end
