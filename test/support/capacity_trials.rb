# frozen_string_literal: true

module Railgauge
  # Made-up trials of capacity mode.
  module CapacityTrials
    MB = 1024 * 1024
    # Of a machine with two cores, and an action that computes for 5 ms and waits for as long.
    USUAL = {
      "server_cores" => 2.0, "client_cores" => 0.0, "server_cpu" => 0.005, "client_cpu" => 0.0, "all_cpu" => 0.005,
      "alone_time" => 0.01, "alone_cpu" => 0.005, "client_busy_share" => 0.1
    }.freeze

    # The trial holds 90% of its throughput, unless an action alone is past the limit.
    def self.of(trial, limit:)
      diagnostics = USUAL.merge(trial.diagnostics)
      alone = diagnostics.fetch("alone_time")
      steps = [RateStep.new(rate: 0.0, actions: 100, p50: alone, p99: alone, held: alone <= limit)]
      capacity = (alone <= limit) ? trial.readings.fetch("throughput") * 0.9 : 0.0
      steps << RateStep.new(rate: capacity, actions: 1000, p50: alone, p99: limit * 0.9, held: true) if capacity > 0
      trial.with(readings: trial.readings.except(*Mode::LATENCIES).merge("capacity" => capacity), diagnostics:, steps:)
    end

    # For a SimulatedStepRunner: an app that computes and waits so long in each action, in 100 MB and 60 for a worker.
    def self.truth(server, cpu:, wait:, cores: 2, most: Float::INFINITY)
      threads_busy = [server.threads * cpu / (cpu + wait), 1].min
      throughput = [server.process_count * threads_busy / cpu, cores / cpu, most].min
      diagnostics = {
        "server_cores" => cores.to_f, "server_cpu" => cpu, "all_cpu" => cpu, "alone_time" => cpu + wait,
        "alone_cpu" => cpu
      }
      pss = (100 + 60 * server.workers + 3 * server.all_threads) * MB
      in_app = server.all_threads / throughput
      {"throughput" => throughput, "in_app" => in_app, "pss" => pss, "diagnostics" => diagnostics}
    end
  end
end
