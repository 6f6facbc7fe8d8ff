# frozen_string_literal: true

module Railgauge
  # One row of the table of programs that can be measured. Code asks for a trait, and never for a name.
  class WorkloadKind < Value
    defaults unreadable_metrics: [], serves_http: false, runs_to_exit: false

    # Of a process that has exited, only samples taken on its way can tell these.
    SAMPLED_METRICS = %w[pss rss].freeze #: Array[String]

    attr_reader :name #: String
    # What its figures are for each one of.
    attr_reader :unit #: String
    # The keys of an experiment file for how many of those a trial has, and how long one may take.
    attr_reader :count_key #: String
    attr_reader :timeout_key #: String
    # The names of the modes that it has.
    attr_reader :modes #: Array[String]
    attr_reader :unreadable_metrics #: Array[String]
    attr_reader :serves_http #: bool
    # Whether each unit is a process of its own, timed from its spawn to its exit.
    attr_reader :runs_to_exit #: bool

    # The names of the metrics that it can read in a mode.
    #: (Mode) -> Array[String]
    def metrics_in(mode)
      readable = mode.metrics - unreadable_metrics
      return readable if mode.samples_memory || !runs_to_exit

      readable - SAMPLED_METRICS
    end

    TABLE = [
      new(
        name: "app", unit: "action", count_key: "actions", timeout_key: "request_timeout",
        modes: Mode::TABLE.keys, serves_http: true, unreadable_metrics: %w[first_iteration]
      ),
      new(
        name: "script", unit: "iteration", count_key: "iterations", timeout_key: "timeout",
        modes: %w[latency memory], unreadable_metrics: [*Mode::SPENDING, "first_request"]
      ),
      new(
        name: "command", unit: "run", count_key: "iterations", timeout_key: "timeout",
        modes: %w[latency memory], runs_to_exit: true,
        unreadable_metrics: [
          *Mode::SPENDING, *Mode::HEAP, *Mode::LASTING, *Mode::UNTIMED, *Metric::PERCENTILES.keys, "warmup_time"
        ]
      )
    ].to_h { |kind| [kind.name, kind] }.freeze #: Hash[String, WorkloadKind]
  end
end
