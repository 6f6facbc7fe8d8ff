#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/merge.rb [FOLDER]
# Merges 10,000 rounds from 8 shards: 10 workloads of 1,000 rounds, each a real round of 400 actions on the forum with noise added.
# It needs GNU time, and 1 GB of disk. A FOLDER keeps the shards for another try.
require_relative "support/cost"
require "json"

module Bench
  SHARDS = 8

  def self.noisy(round, random)
    shaken = ->(readings) { readings.transform_values { |value| value * random.rand(0.99..1.01) } }
    round.with(trials: round.trials.map { |trial| trial.with(readings: shaken.call(trial.readings), actions: trial.actions.transform_values(&shaken), counters: shaken.call(trial.counters)) })
  end

  def self.generate(folder)
    real, = run(experiment([PLAIN, YJIT], workloads: [FORUM.with(actions: 400, warmup: 50)], max_rounds: 2))
    large = real.experiment.with(max_rounds: 1000, workloads: (1..10).map { |number| FORUM.with(name: "forum-#{number}") })
    random = Random.new(1)
    (1..SHARDS).each do |index|
      shard = Shard.new(index:, count: SHARDS)
      host = System::Host.description.with(name: "host #{index}").to_stored
      rounds = large.workloads.flat_map { |each| shard.numbers(large, each.name).map { |number| noisy(real.rounds.sample(random:), random).with(workload: each.name, number:, host:) } }
      pilots = large.workloads.map { |each| real.pilots.first.with(workload: each.name) }
      Store::RunFolder.new("#{folder}/shard-#{index}").create(Run.new(plan: Store::Planning.new(large, {}, shard:).plan, pilots:, rounds:))
    end
  end

  Dir.mktmpdir do |scratch|
    folder = File.expand_path(ARGV.fetch(0, scratch))
    generate(folder) unless File.exist?("#{folder}/shard-#{SHARDS}/plan.json")
    seconds, size, output = cost(scratch, *RAILGAUGE, "merge", *Dir.glob("#{folder}/shard-*"), "--out", "all", "--format", "json")
    report = JSON.parse(output)
    abort "the merge lacks rounds" unless report["complete"] && report["workloads"].sum { |each| each["rounds"] } == 10_000
    puts "The rounds are #{Dir.glob("#{scratch}/all/**/round-*.json").sum { |file| File.size(file) } >> 20} MB of JSON"
    target(format("merge with its report and page takes %.1f s and %d MB; target 30 s and 300 MB", seconds, size), seconds < 30 && size < 300)
    seconds, size = cost(scratch, *RAILGAUGE, "report", "all")
    target(format("report takes %.1f s and %d MB; target the same", seconds, size), seconds < 30 && size < 300)
  end
end
