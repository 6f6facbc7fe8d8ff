#!/usr/bin/env ruby
# frozen_string_literal: true

# The gate on the forum: 20 commits that change nothing, and 10 that cost 5%. It takes most of an hour.
require_relative "support/history"

Bench::History.open("forum") do |history|
  base = history.commit(0)
  harmless, costly = {0 => 20, 0.05 => 10}.map do |share, count|
    (1..count).map do |seed|
      report, code, seconds = history.railgauge("compare", ".", "ref=#{base}", "ref=#{history.commit(share)}", "--fail-on", "worse", "--budget", "5m", "--seed", seed.to_s)
      puts "#{(share * 100).round}%: #{report["comparisons"].first["verdict"]} in #{seconds.round} s"
      [code == 1, seconds]
    end
  end
  Bench.target("#{harmless.count(&:first)} of 20 harmless commits fail; target at most 1", harmless.count(&:first) <= 1)
  median = Railgauge::Stats::Descriptive.median(costly.map(&:last))
  Bench.target("#{costly.count(&:first)} of 10 costly commits fail, in a median of #{median.round} s; target 9, in under 120 s", costly.count(&:first) >= 9 && median < 120)
end
