#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/gate.rb [costly|harmless]
# The gate on the forum: 10 commits that cost 5%, and 20 that change nothing. Both together take most of an hour.
require_relative "support/history"

Bench::History.open("forum") do |history|
  base = history.commit(0)
  gates = lambda do |share, count|
    (1..count).map do |seed|
      specs = ["ref=#{base}", "ref=#{history.commit(share)}"]
      options = ["--fail-on", "worse", "--budget", "5m", "--seed", seed.to_s]
      report, code, seconds = history.railgauge("compare", ".", *specs, *options)
      puts "#{(share * 100).round}%: #{report["verdicts"].first["verdict"]} in #{seconds.round} s"
      [code == 1, seconds]
    end
  end
  unless ARGV == ["harmless"]
    costly = gates.call(0.05, 10)
    median = Railgauge::Stats::Descriptive.median(costly.map(&:last))
    caught = costly.count(&:first)
    text = "#{caught} of 10 costly commits fail, in a median of #{median.round} s"
    Bench.target("#{text}; target 9, in under 120 s", caught >= 9 && median < 120)
  end
  unless ARGV == ["costly"]
    failed = gates.call(0, 20).count(&:first)
    Bench.target("#{failed} of 20 harmless commits fail; target at most 1", failed <= 1)
  end
end
