# frozen_string_literal: true

module Railgauge
  # One row of the table of questions that can be asked of a workload.
  class Mode < Value
    defaults users: 4, threads: 1
    MEMORY = %w[pss rss peak_rss].freeze #: Array[String]
    HEAP = %w[outside_heap live_slots free_slots fragmentation minor_gc_count major_gc_count].freeze #: Array[String]
    SERVING = %w[time cpu_time p50 p90 p99 max allocations gc_count gc_time warmup_time db_time view_time queries].freeze #: Array[String]
    RAILS = %w[db_time view_time queries].freeze #: Array[String]

    attr_reader :name #: String
    attr_reader :primary #: String
    # The metrics that its trials can read.
    attr_reader :metrics #: Array[String]
    # What a workload gets when it names none.
    attr_reader :users #: Integer
    attr_reader :threads #: Integer

    # Those of its metrics that a kind of workload can read.
    #: (String) -> Array[String]
    def metrics_of(kind)
      return metrics if kind == "app"
      return metrics - RAILS if kind == "script"

      metrics - RAILS - HEAP - Metric::PERCENTILES.keys - ["warmup_time"] - ((name == "memory") ? [] : %w[pss rss])
    end

    TABLE = [
      new(name: "latency", primary: "time", metrics: SERVING + MEMORY),
      new(name: "throughput", primary: "throughput", metrics: ["throughput", *SERVING, *MEMORY], users: 12, threads: 3),
      new(name: "startup", primary: "startup", metrics: ["startup", "cpu_time", "allocations", "gc_time", *MEMORY], users: 1),
      new(name: "memory", primary: "pss", metrics: MEMORY + HEAP + SERVING - ["warmup_time"] + ["private"], users: 6, threads: 3)
    ].to_h { |mode| [mode.name, mode] }.freeze #: Hash[String, Mode]
  end
end
