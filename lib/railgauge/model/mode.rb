# frozen_string_literal: true

module Railgauge
  # One row of the table of questions that can be asked of a workload. Code asks for a trait, and never for a name.
  class Mode < Value
    defaults users: 4, threads: 1, concurrent: false, interleaves: false, samples_memory: false, times_boot: false
    defaults finds_rate: false

    MEMORY = %w[pss rss peak_rss].freeze #: Array[String]
    HEAP = %w[
      memory_growth outside_heap live_slots free_slots fragmentation minor_gc_count major_gc_count
    ].freeze #: Array[String]
    SPENDING = %w[
      db_time view_time queries outside_time outside_calls job_time jobs time_with_jobs
    ].freeze #: Array[String]
    PER_ACTION = %w[time cpu_time p50 p90 p95 p99 max allocations gc_count gc_time].freeze #: Array[String]
    # Those of a process that stays up between its actions.
    LASTING = %w[first_request first_iteration jit_code_size].freeze #: Array[String]
    SERVING = [*PER_ACTION, "warmup_time", *SPENDING, *LASTING].freeze #: Array[String]
    PAUSES = %w[
      minor_pauses minor_pause_mean minor_pause_max major_pauses major_pause_mean major_pause_max
    ].freeze #: Array[String]
    # Counting these would slow a timed span down, so they have untimed passes.
    UNTIMED = ["allocated_bytes", "instructions", *PAUSES, "jit_ratio", "jit_side_exits"].freeze #: Array[String]
    WAITS = %w[queue_time gvl_time pool_time].freeze #: Array[String]
    # Those that are worked out from the actions' times.
    LATENCIES = ["time", *Metric::SPREAD.keys, Metric::TIME_WITH_JOBS].freeze #: Array[String]
    SERVING_KEYS = %w[actions warmup keep_alive].freeze #: Array[String]

    attr_reader :name #: String
    attr_reader :primary #: String
    # The metrics that its trials can read.
    attr_reader :metrics #: Array[String]
    # Of the workload's keys that depend on the mode, those that have an effect in this one.
    attr_reader :keys #: Array[String]
    # What a workload gets when it names none.
    attr_reader :users #: Integer
    attr_reader :threads #: Integer
    # Whether an app's users all act at once.
    attr_reader :concurrent #: bool
    # Whether its variants can be alive together, and take turns.
    attr_reader :interleaves #: bool
    # Whether its trials record memory over time.
    attr_reader :samples_memory #: bool
    # Whether a trial is one boot, and no series of actions.
    attr_reader :times_boot #: bool
    # Whether a trial searches for the highest rate of arrivals that holds a limit.
    attr_reader :finds_rate #: bool

    # Whether variants take turns at one action at a time.
    #: () -> bool
    def sequential? = interleaves && !concurrent

    #: () -> bool
    def reads_throughput? = metrics.include?("throughput")

    # Unless a workload says otherwise. On a kept connection, an arrival would wait for its own worker while another is
    # free.
    #: () -> bool
    def keeps_alive? = !finds_rate

    #: () -> bool
    def reads_waits? = metrics.intersect?(WAITS)

    LATENCY = new(
      name: "latency", primary: "time", metrics: SERVING + MEMORY + UNTIMED, keys: SERVING_KEYS, interleaves: true
    ) #: Mode

    CAPACITY = new(
      name: "capacity", primary: "capacity", metrics: ["capacity", "throughput", *SERVING - LATENCIES, *WAITS, *MEMORY],
      keys: %w[p99 warmup keep_alive], users: 12, threads: 3, concurrent: true, interleaves: true, finds_rate: true
    ) #: Mode

    TABLE = [
      LATENCY,
      new(
        name: "throughput", primary: "throughput", metrics: ["throughput", *SERVING, *WAITS, *MEMORY, *UNTIMED],
        keys: ["rate", *SERVING_KEYS], users: 12, threads: 3, concurrent: true, interleaves: true
      ),
      new(
        name: "startup", primary: "startup", metrics: %w[startup cpu_time allocations gc_time] + MEMORY,
        keys: %w[bootsnap], users: 1, times_boot: true
      ),
      new(
        name: "memory", primary: "pss", metrics: MEMORY + HEAP + SERVING - ["warmup_time"] + ["private"],
        keys: SERVING_KEYS, users: 6, threads: 3, concurrent: true, samples_memory: true
      ),
      CAPACITY
    ].to_h { |mode| [mode.name, mode] }.freeze #: Hash[String, Mode]
  end
end
