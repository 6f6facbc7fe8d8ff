#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/bisect.rb script|forum
# A regression of 5% at a random place among 32 commits: 10 tries on a script, or one on the forum.
require_relative "support/history"

kind = ARGV.fetch(0)
random = Random.new(1)
tries = Array.new((kind == "forum") ? 1 : 10) do
  Bench::History.open(kind) do |history|
    culprit = random.rand(1..32)
    commits = (0..32).map { |index| history.commit((index >= culprit) ? 0.05 : 0) }
    found, _, seconds = history.railgauge("bisect", commits.first, commits.last)
    puts "commit #{culprit}: #{found["outcome"]} #{commits.index(found["commit"])} in #{seconds.round} s"
    [found["commit"] == commits[culprit], seconds]
  end
end
if kind == "forum"
  right, seconds = tries.first
  Bench.target("#{"not " unless right}found in #{seconds.round} s; target found in 900 s", right && seconds <= 900)
else
  Bench.target("found in #{tries.count(&:first)} of 10 tries; target 9", tries.count(&:first) >= 9)
end
