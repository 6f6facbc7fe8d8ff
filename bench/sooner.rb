#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/sooner.rb OTHER_CHECKOUT [PATTERN]
# The seconds to the same verdict with default settings, against another checkout of Railgauge, such as one of 77ed841.
# Each case runs there, then here with nothing but the gems cached, and then here again. PATTERN picks cases by name.
require_relative "support/planted"

module Bench
  CHANGES = {
    "5% slower" => [{after: 0.05}, "worse"],
    "20% faster" => [{before: 0.25, after: 0.0}, "better"],
    "unchanged" => [{after: 0.0}, "equivalent"]
  }.freeze

  Timing = Struct.new(:seconds, :rounds, :verdict) do
    def to_s = format("%5.1f s, %2d rounds, %-12s", seconds, rounds, verdict)
  end

  # A release without overall verdicts has only that of the primary metric.
  def self.timing(root, name, **settings)
    Planted.run(root, name, **settings) do |command|
      verdict = command.report.key?("verdicts") ? command.overall_verdict : command.primary.fetch("verdict")
      Timing.new(command.seconds, command.primary.fetch("rounds"), verdict)
    end
  end

  def self.times_sooner(pairs)
    Math.exp(Stats::Descriptive.mean(pairs.map { |theirs, ours| Math.log(theirs.seconds / ours.seconds) }))
  end

  other = File.join(File.expand_path(ARGV.fetch(0)), "bin/railgauge")
  cases = %w[script rack forum].product(CHANGES.keys).select { |names| names.join(", ").match?(/#{ARGV[1]}/) }
  # This fills the caches of gems and data.
  cases.map(&:first).uniq.product([other, Command::PROGRAM]) do |name, program|
    sizes = {:warmup => 1, ((name == "script") ? :iterations : :actions) => 2}
    Dir.mktmpdir { |root| timing(root, name, sizes:, rounds: {exactly: 2}, command: {program:}) }
  end

  layout = "%-20s %-34s %-34s %s"
  puts format(layout, "", "the other", "first run", "second run")
  rows = cases.map.with_index(1) do |(name, change), seed|
    shares, truth = CHANGES.fetch(change)
    Dir.mktmpdir do |root|
      timings = [
        timing(root, name, **shares, seed:, command: {program: other}),
        timing(root, name, **shares, seed:, command: {env: {"RAILGAUGE_NO_CACHE" => "1"}}),
        timing(root, name, **shares, seed: seed + cases.size)
      ]
      puts format(layout, "#{name}, #{change}", *timings)
      [name, truth, *timings]
    end
  end

  rows.group_by(&:first).each do |name, own|
    first, second = [3, 4].map { |column| times_sooner(own.map { |row| row.values_at(2, column) }) }
    puts format("%s: %.2f times sooner in a first run, and %.2f in a second", name, first, second)
  end
  first, second = [3, 4].map { |column| times_sooner(rows.map { |row| row.values_at(2, column) }) }
  wrong = rows.sum { |_name, truth, _theirs, *ours| ours.count { |run| run.verdict != truth } }
  target("#{wrong} of our #{2 * rows.size} verdicts are not the true one; target 0", wrong.zero?)
  target(format("%.2f times sooner with warm caches, and %.2f in a first run; target 2.5 warm", second, first), second >= 2.5)
end
