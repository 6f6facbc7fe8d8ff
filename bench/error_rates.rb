#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/error_rates.rb [identical|quiet|bursty]...
# Forty real experiments for each question, by turns on a script and on a Rack app, with sizes that the pilot chooses.
# One in five has a full pilot, and the others remember it. Each has at most 10 rounds.
require_relative "support/neighbour"
require_relative "support/planted"

module Bench
  EXPERIMENTS = 40

  # Gives the primary comparison of each.
  def self.comparisons(script, first_seed:, **settings)
    Dir.mktmpdir do |root|
      Array.new(EXPERIMENTS) do |index|
        command = {env: {"RAILGAUGE_NO_CACHE" => ("1" if index % 10 < 2)}}
        keys = {seed: first_seed + index, rounds: 10, **settings}
        Planted.run(root, [script, "rack"][index % 2], **keys, command:) { |done| primary_of(done) }
      end
    end
  end

  def self.primary_of(command)
    found = command.primary
    ends = found.values_at("ratio", "low", "high").map { |ratio| (ratio - 1) * 100 }
    puts format("  %-6s %+.1f%% [%+.1f, %+.1f] %s after %d rounds and %.1f s",
      found["workload"], *ends, found["verdict"], found["rounds"], command.seconds)
    found
  end

  def self.coverage(setting, first_seed:)
    found = comparisons("sort", after: 0.05, first_seed:)
    held = found.count { |comparison| 1.05.between?(comparison["low"], comparison["high"]) }
    worse = found.count { |comparison| comparison["verdict"] == "worse" }
    mean = change(found.map { |comparison| Math.log(comparison["ratio"]) })
    target("#{setting}: #{held} of 40 intervals hold the planted 5%; target 37. #{worse} are worse, by #{mean}", held >= 37)
  end

  QUESTIONS = {
    # With no margin nothing is equivalent, so every experiment that raises no alarm takes all of its rounds.
    "identical" => lambda do
      found = comparisons("script", after: 0.0, margin: "0%", first_seed: 100)
      alarms = found.count { |comparison| %w[better worse].include?(comparison["verdict"]) }
      target("#{alarms} of 40 identical pairs are called better or worse; target at most 4", alarms <= 4)
    end,
    "quiet" => -> { coverage("quiet", first_seed: 200) },
    "bursty" => -> { Neighbour.beside { coverage("beside a bursty neighbour", first_seed: 300) } }
  }.freeze

  QUESTIONS.fetch_values(*(ARGV.empty? ? QUESTIONS.keys : ARGV)).each(&:call)
end
