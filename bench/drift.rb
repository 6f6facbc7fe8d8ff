#!/usr/bin/env ruby
# frozen_string_literal: true

# Simulated histories: how often `history` claims a drift that is not there, at any run, and how it reads a real one.
require_relative "support/bench"
require_relative "../test/support/runs"
require_relative "../test/support/simulated_history"

HISTORIES = 400
History = Railgauge::SimulatedHistory

def percent_of(histories, &block) = histories.count(&block) * 100.0 / histories.size

[0.01, 0.03, 0.1].product([true, false]).each do |spread, gate|
  simulation = History.new(spread:, gate:, random: Random.new(1))
  name = "a spread of #{(spread * 100).round}%, #{gate ? "gates" : "verdicts"}"

  [10, 50].each do |runs|
    level = Array.new(HISTORIES) { simulation.products(runs:, change: 0.0) }
    claimed = percent_of(level) { |products| products.any? { |product| History.drift?(product) } }
    Bench.target(format("%s: drift is claimed in %.1f%% of %d runs; target 5%%", name, claimed, runs), claimed <= 5)
  end

  totals = Array.new(HISTORIES) { simulation.products(runs: 10, change: 0.015).last }
  found = percent_of(totals) { |total| History.drift?(total) }
  held = percent_of(totals) { |total| (10 * Math.log(1.015)).between?(total.low, total.high) }
  puts format("%s: ten losses of 1.5%% are found in %.1f%%, and within the interval in %.1f%%", name, found, held)
end
