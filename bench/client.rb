#!/usr/bin/env ruby
# frozen_string_literal: true

# The client's CPU for each request against wrk's: one server, one page, one connection, in alternating slices.
require_relative "support/bench"

module Bench
  SLICES = 8
  SLICE_SECONDS = 3
  PAGE = FORUM.with(scenario: nil, paths: ["/login"], users: 1)

  def self.own_cost(server, deck)
    steps = 0
    before = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
    deadline = System::Clock.now + SLICE_SECONDS
    steps += deck.deal(20).each { |step| server.play(step) }.size while System::Clock.now < deadline
    (Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) - before) / steps
  end

  def self.wrk_cost(server)
    before = Process.times
    url = "http://127.0.0.1:#{server.port}#{PAGE.paths.first}"
    output = IO.popen(["wrk", "-t1", "-c1", "-d#{SLICE_SECONDS}s", url], &:read)
    abort "wrk got wrong responses:\n#{output}" if output.include?("Non-2xx")
    after = Process.times
    (after.cutime + after.cstime - before.cutime - before.cstime) / Integer(output[/(\d+) requests in/, 1])
  end

  slots([PLAIN], workload: PAGE) do |prepared|
    scenario = Traffic::Scenario.for(PAGE)
    seed = Seed.new(number: 1)
    deck = Traffic::Deck.new(scenario, users: 1, seed:)
    serve(prepared.first, scenario, seed:) do |server|
      own_cost(server, deck)
      own, wrk = Array.new(SLICES) { [own_cost(server, deck), wrk_cost(server)] }.transpose
      ratio = Stats::Paired.log_ratio(wrk, own)
      ends = [ratio.mean, *ratio.interval(0.95)].map { |value| Math.exp(value) }
      costs = [own, wrk].map { |values| Stats::Descriptive.mean(values) * 1e6 }
      target(format("%d µs against wrk's %d µs: %.2f times [%.2f, %.2f]; target 1.5", *costs, *ends), ends.first <= 1.5)
    end
  end
end
