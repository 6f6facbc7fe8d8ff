#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/slices.rb [WORD]
# Whether taking turns under load, in short turns or in slices, biases a planted 10% or the latencies. Each request
# takes a known time, so the truth is known. WORD picks the cases that have it in their name.
require_relative "support/unbroken_load"

module Bench
  def self.spin(seconds) = <<~RUBY
    deadline = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) + #{seconds} * Float(ENV["COST"])
    nil while Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) < deadline
  RUBY

  def self.wait(seconds) = %(sleep(#{seconds} * Float(ENV["COST"])))

  def self.crowd(users, threads, actions) = {users:, actions:, server: ServerSettings.new(threads:)}

  def self.report_plant(finished)
    costs = log_ratios(finished, "slower", workload: "app", metric: "throughput").map(&:-@)
    bias = Math.exp(Stats::Descriptive.mean(costs)) - 1.1
    target("an action costs #{change(costs)}; target within 0.5 of +10", bias.abs <= 0.005)
  end

  MIX = {paths: %w[/slow /a /b /c]}.freeze
  MIXED = '(env["PATH_INFO"] == "/slow" ? 0.12 : 0.01)'
  # The last item says what the readings are held against.
  CASES = {
    "users queue for the CPU" => [spin(0.02), crowd(8, 1, 48), %i[plant]],
    "users queue for threads that wait" => [wait(0.04), crowd(12, 3, 120), %i[plant unbroken wrk]],
    "users wait side by side" => [wait(0.04), crowd(8, 8, 400), %i[plant]],
    "slow actions" => [spin(0.08), crowd(4, 1, 16), %i[plant unbroken wrk]],
    "a mix of slow and quick actions" => [spin(MIXED), crowd(4, 1, 32).merge(MIX), %i[plant unbroken]],
    "a mix that waits on one thread" => [wait(MIXED), crowd(4, 1, 32).merge(MIX), %i[plant unbroken]],
    "a mix that waits on three threads" => [wait(MIXED), crowd(12, 3, 120).merge(MIX), %i[unbroken]],
    "a mix that computes on three threads" => [spin(MIXED), crowd(12, 3, 96).merge(MIX), %i[plant unbroken]]
  }.freeze
  ROUNDS = {max_rounds: 4, exact_rounds: true, primary: ["throughput"]}.freeze

  variants = {"plain" => "1.0", "slower" => "1.1"}.map { |name, cost| PLAIN.with(name:, env: {"COST" => cost}) }
  CASES.select { |name, _| name.include?(ARGV.first.to_s) }.each do |name, (code, settings, references)|
    rack_app(code, warmup: 4, **settings) do |workload|
      finished, = run(experiment(variants, workloads: [workload], **ROUNDS))
      trials = finished.rounds.map { |round| round.trial("plain") }
      in_turns = trials.count { |trial| trial.diagnostics.key?("turn_requests") }
      puts "#{name}: #{in_turns} rounds in short turns, and #{trials.size - in_turns} in slices"

      report_plant(finished) if references.include?(:plant)
      UnbrokenLoad.new(workload, variants.first, finished.rounds).report(references - [:plant])
    end
  end
end
