#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/false_alarms.rb forum|redmine [NEWER_RUBY]
# Twenty whole experiments in which nothing is wrong: identical variants, YJIT, jemalloc and, if named, a newer Ruby.
# Each has at most 5 rounds, so that its looks spend all of the risk in little time.
require_relative "support/command"

module Bench
  app, newer_ruby = ARGV
  target_words = {
    "forum" => %w[forum],
    "redmine" => %w[/usr/share/redmine --preset redmine --actions 30 --warmup 40]
  }.fetch(app)
  changes = %w[jit=off jit=yjit jit=off,malloc=jemalloc]
  changes << "jit=off,ruby=#{newer_ruby}" if newer_ruby

  results = changes.cycle.first(20).each.with_index(1).map do |change, seed|
    options = ["--seed", seed.to_s, "--rounds", "5", "--fail-on", "worse"]
    Dir.mktmpdir do |folder|
      Command.run("compare", *target_words, "name=plain,jit=off", change, *options, chdir: folder) do |command|
        reasons = command.report.fetch("verdicts").flat_map { |overall| overall.fetch("reasons") }.join(", ")
        puts "seed #{seed}, #{change}: #{command.overall_verdict} in #{command.seconds.round} s (#{reasons})"
        chance_verdict = change == changes.first && %w[better worse].include?(command.overall_verdict)
        [command.report.fetch("differences").any?, command.exit_code == 1, chance_verdict]
      end
    end
  end
  different, failed, chance_verdicts = results.transpose.map { |column| column.count(true) }
  puts "#{chance_verdicts} between identical variants were called better or worse"
  target("#{different} of 20 were said to do different work; target 0", different.zero?)
  target("#{failed} of 20 failed the gate; target at most 1", failed <= 1)
end
