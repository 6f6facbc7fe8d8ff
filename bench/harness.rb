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
    finished, = run(experiment([PLAIN, SAME], workloads: [workload], max_rounds: 10, exact_rounds: true))
    trials = finished.rounds.flat_map(&:trials)
    seconds = Stats::Descriptive.mean(trials.flat_map(&:durations))
    target(format("an empty iteration, timed alone, reads %.2f µs; target under 20", seconds * 1e6), seconds < 20e-6)
    objects = trials.sum { |trial| trial.readings.fetch("allocations") }
    target("#{objects} objects allocated in them; target 0", objects.zero?)

    # Each process notes when it first runs its block. The pilot's two come first.
    times = File.join(folder, "times")
    File.write(times, "")
    File.write(File.join(folder, "first.rb"), <<~RUBY)
      run_benchmark do
        $at ||= Process.clock_gettime(Process::CLOCK_MONOTONIC)
        Array.new(20_000) { 1.to_s }
      end
      File.write(#{times.inspect}, "\#{$at}\\n", mode: "a")
    RUBY
    command = [RbConfig.ruby, File.join(ROOT, "bin/railgauge")] + %w[compare first.rb jit=off jit=yjit --exactly 2]
    started = System::Clock.now
    system(*command, "--allow", times, chdir: folder, out: File::NULL, err: File::NULL, exception: true)
    pilot, _, round = File.readlines(times).map { |line| Float(line) - started }.sort
    text = format("the first iteration runs %.1f s after the command, and the first round's after %.1f s", pilot, round)
    target("#{text}; target 3", pilot <= 3)
  end
end
