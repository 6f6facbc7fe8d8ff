#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/redmine.rb latency|throughput [20|12|6 [REDMINE]]
# Interleaved against isolated on Redmine, between two identical variants, over 20, 12 or 6 rounds of each.
require_relative "support/schedules"

mode, rounds, root = ARGV
settings, metric, times_sooner = {
  "latency" => [{"actions" => "40", "warmup" => "20"}, "time", 20],
  "throughput" => [{"actions" => "80", "warmup" => "20", "users" => "4"}, "throughput", 5]
}.fetch(mode)
options = settings.merge("preset" => "redmine", "mode" => mode)
experiment = Railgauge::Config::CommandLine.experiment(root || "/usr/share/redmine", ["default"], options)
variants = [Bench::PLAIN, Bench::SAME]
schedules = Bench::Schedules.new(experiment.workloads.first, variants, metric:, rounds: Integer(rounds || 20))
schedules.report(times_sooner:)
