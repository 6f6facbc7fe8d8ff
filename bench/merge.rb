#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/merge.rb [FOLDER]
# Merges 10,000 rounds from 8 shards: 10 workloads of 1,000 rounds, each a real round of 400 actions on the forum with
# noise added. It needs GNU time, and 1 GB of disk. A FOLDER keeps the shards for another try.
require_relative "support/cost"
require "json"

module Bench
  SHARDS = 8

  def self.noisy(round, random)
    shaken = ->(readings) { readings.transform_values { |value| value * random.rand(0.99..1.01) } }
    trials = round.trials.map do |trial|
      readings = shaken.call(trial.readings)
      trial.with(readings:, actions: trial.actions.transform_values(&shaken), counters: shaken.call(trial.counters))
    end
    round.with(trials:)
  end

  def self.generate(folder)
    real, = run(experiment([PLAIN, YJIT], workloads: [FORUM.with(actions: 400, warmup: 50)], max_rounds: 2))
    workloads = (1..10).map { |number| FORUM.with(name: "forum-#{number}") }
    large = real.experiment.with(max_rounds: 1000, workloads:)
    random = Random.new(1)
    (1..SHARDS).each do |index|
      shard = Shard.new(index:, count: SHARDS)
      host = System::Host.description.with(name: "host #{index}").to_stored
      rounds = workloads.map(&:name).flat_map do |workload|
        numbers = shard.numbers(large, workload)
        numbers.map { |number| noisy(real.rounds.sample(random:), random).with(workload:, number:, host:) }
      end
      pilots = large.workloads.map { |each| real.pilots.first.with(workload: each.name) }
      plan = Store::Planning.new(large, {}, shard:).plan
      Store::RunFolder.new("#{folder}/shard-#{index}").create(Run.new(plan:, pilots:, rounds:))
    end
  end

  Dir.mktmpdir do |scratch|
    folder = File.expand_path(ARGV.fetch(0, scratch))
    generate(folder) unless File.exist?("#{folder}/shard-#{SHARDS}/plan.json")
    shards = Dir.glob("#{folder}/shard-*")
    seconds, size, output = cost(scratch, *RAILGAUGE, "merge", *shards, "--out", "all", "--format", "json")
    report = JSON.parse(output)
    merged = report["workloads"].sum { |each| each["rounds"] }
    abort "the merge lacks rounds" unless report["complete"] && merged == 10_000
    bytes = Dir.glob("#{scratch}/all/**/round-*.json").sum { |file| File.size(file) }
    puts "The rounds are #{bytes >> 20} MB of JSON"
    text = format("merge with its report and page takes %.1f s and %d MB", seconds, size)
    target("#{text}; target 30 s and 300 MB", seconds < 30 && size < 300)
    seconds, size = cost(scratch, *RAILGAUGE, "report", "all")
    target(format("report takes %.1f s and %d MB; target the same", seconds, size), seconds < 30 && size < 300)
  end
end
