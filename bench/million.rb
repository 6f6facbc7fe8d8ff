#!/usr/bin/env ruby
# frozen_string_literal: true

# The controller's peak memory over one trial of a million requests from 500 users, stored and reported.
require_relative "support/rack_app"

module Bench
  rack_app("", users: 500, actions: 1_000_000, warmup: 1000, server: ServerSettings.new(threads: 4)) do |workload|
    first = catch(:done) do
      run(experiment([PLAIN], workloads: [workload], primary: ["throughput"])) { |so_far| throw :done, so_far }
    end
    Reports::Json.new(Analysis::Findings.of(first)).to_s
    trial = first.rounds.first.trials.first
    peak = System::Platforms::Procfs.bytes("self/status", "VmHWM") / 1024**2
    rate = trial.readings["throughput"].round
    text = "#{trial.durations.size} requests from #{trial.user_seconds.size} users, #{rate} a second"
    target("#{text}: the controller peaked at #{peak} MB; target under 200 MB", peak < 200)
  end
end
