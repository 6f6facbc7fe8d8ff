#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/redmine.rb latency|throughput [20|12|6 [REDMINE]]
# Interleaved against isolated on Redmine, between two identical variants, over 20, 12 or 6 rounds of each.
# The default is 20 for latency, and 12 under load.
require_relative "support/schedules"

mode, rounds, root = ARGV
settings, metric, usual_rounds, times_sooner = {
  "latency" => [{"actions" => "40", "warmup" => "20"}, "time", 20, 100],
  "throughput" => [{"actions" => "40", "warmup" => "20", "users" => "4"}, "throughput", 12, 15]
}.fetch(mode)
options = settings.merge("preset" => "redmine", "mode" => mode)
experiment = Railgauge::Config::CommandLine.experiment(root || "/usr/share/redmine", ["default"], options)
variants = [Bench::PLAIN, Bench::SAME]
schedules = Bench::Schedules.new(experiment.workloads.first, variants, metric:, rounds: Integer(rounds || usual_rounds))
schedules.report(times_sooner:)
