#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/nodes.rb [SECONDS]
# 40 rounds that sleep, on a Slurm of one node and on one of four.
# A round has two trials of that many seconds, by default 2.
require_relative "support/cost"
require_relative "../test/support/slurm_cluster"
require "json"

one, four = [1, 4].map do |nodes|
  Railgauge::SlurmCluster.open(nodes) do |cluster|
    Dir.mktmpdir do |folder|
      File.write("#{folder}/railgauge.yml", <<~YAML)
        rounds: {exactly: 40}
        workloads: {nap: {command: [sleep, "#{Float(ARGV.fetch(0, 2))}"], iterations: 1}}
        variants: {one: , two: {env: {TWO: 1}}}
      YAML
      command = [cluster.env, *Bench::RAILGAUGE, "run", "--on", "slurm", "--format", "json"]
      started = Railgauge::System::Clock.now
      report = IO.popen(command, chdir: folder, err: "#{folder}/err", &:read)
      abort File.read("#{folder}/err") unless $?.success? && JSON.parse(report)["complete"]
      seconds = Railgauge::System::Clock.now - started
      rounds = JSON.parse(report)["hosts"].map { |host| host["rounds"] }
      puts "#{nodes}: #{seconds.round(1)} s, with #{rounds.join(", ")} rounds"
      seconds
    end
  end
end
Bench.target("4 nodes finish #{(one / four).round(2)} times sooner than one; target 3.2", one / four >= 3.2)
