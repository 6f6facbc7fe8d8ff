#!/usr/bin/env ruby
# frozen_string_literal: true

# What Railgauge adds to a script: time and objects inside a timed iteration, and the wait before measuring starts.
require_relative "support/bench"
require "rbconfig"

module Bench
  Dir.mktmpdir do |folder|
    # Ten iterations make ten turns of one, each timed alone with nothing taken off.
    File.write(empty = File.join(folder, "empty.rb"), "run_benchmark {}")
    workload = Workload.script("empty", empty, root: folder, bundled: false).with(actions: 10, warmup: 100)
    trials = run(experiment([PLAIN, SAME], workloads: [workload], max_rounds: 10, exact_rounds: true)).first.rounds.flat_map(&:trials)
    seconds = Stats::Descriptive.mean(trials.flat_map(&:durations))
    target(format("an empty iteration, timed alone, reads %.2f µs; target under 20", seconds * 1e6), seconds < 20e-6)
    objects = trials.sum { |trial| trial.readings.fetch("allocations") }
    target("#{objects} objects allocated in them; target 0", objects.zero?)

    # Each process notes when it first runs its block. The pilot's two come first.
    File.write(File.join(folder, "first.rb"), "run_benchmark { $at ||= Process.clock_gettime(Process::CLOCK_MONOTONIC); Array.new(20_000) { 1.to_s } }\nFile.write('times', \"\#{$at}\\n\", mode: 'a')")
    started = System::Clock.now
    system(RbConfig.ruby, File.join(ROOT, "bin/railgauge"), *%w[compare first.rb jit=off jit=yjit --exactly 2], chdir: folder, out: File::NULL, err: File::NULL, exception: true)
    pilot, _, round = File.readlines(File.join(folder, "times")).map { |line| Float(line) - started }.sort
    target(format("the first iteration runs %.1f s after the command, and the first round's after %.1f s; target 3", pilot, round), pilot <= 3)
  end
end
