#!/usr/bin/env ruby
# frozen_string_literal: true

# Whether ramping up and draining in every slice biases a planted 10%. Each request takes a known time, so the truth is
# known.
require_relative "support/rack_app"

module Bench
  SPIN = <<~RUBY
    deadline = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) + 0.02 * Float(ENV["COST"])
    nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
  RUBY
  WAIT = 'sleep(0.04 * Float(ENV["COST"]))'
  CASES = {
    "users queue for the CPU" => [SPIN, {users: 8, actions: 120, server: ServerSettings.new(threads: 1)}],
    "users queue for threads that wait" => [WAIT, {users: 12, actions: 120, server: ServerSettings.new(threads: 3)}],
    "users wait side by side" => [WAIT, {users: 8, actions: 400, server: ServerSettings.new(threads: 8)}]
  }.freeze

  variants = {"plain" => "1.0", "slower" => "1.1"}.map { |name, cost| PLAIN.with(name:, env: {"COST" => cost}) }
  CASES.each do |name, (code, settings)|
    rack_app(code, warmup: 16, **settings) do |workload|
      settled = {max_rounds: 8, exact_rounds: true, primary: ["throughput"]}
      finished, = run(experiment(variants, workloads: [workload], **settled))
      costs = log_ratios(finished, "slower", workload: "app", metric: "throughput").map(&:-@)
      bias = Math.exp(Stats::Descriptive.mean(costs)) - 1.1
      target("#{name}: an action costs #{change(costs)}; target within 0.5 of +10", bias.abs <= 0.005)
    end
  end
end
