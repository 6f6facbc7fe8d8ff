#!/usr/bin/env ruby
# frozen_string_literal: true

# The search for one trial's rate, 100 times on each of some simulated queues, against the rate of a long load.
# An answer of `capacity` rests on four trials or more.
require_relative "support/bench"
require_relative "../test/support/simulated_queue"

def exponential(mean) = proc { |random| -mean * Math.log(1 - random.rand) }

def mix(share, slow, quick) = proc { |random| (random.rand < share) ? slow : quick }

# Each has its count of servers, its limit, and the seconds of an action.
QUEUES = {
  "exponential 7 ms" => [2, 0.3, exponential(0.007)],
  "the same, with a tight limit" => [2, 0.06, exponential(0.007)],
  "exponential 60 ms" => [2, 0.5, exponential(0.06)],
  "50 ms on one server" => [1, 0.3, proc { 0.05 }],
  "50 ms on eight" => [8, 0.1, proc { 0.05 }],
  "5% of 200 ms among 5 ms" => [4, 0.3, mix(0.05, 0.2, 0.005)],
  "30% of 250 ms among 5 ms" => [8, 0.4, mix(0.3, 0.25, 0.005)],
  "0.4% of 1 s among 10 ms" => [4, 0.3, mix(0.004, 1.0, 0.01)],
  "0.5% of 500 ms on two" => [2, 0.3, mix(0.005, 0.5, 0.01)],
  "0.4% of 1 s on two" => [2, 0.3, mix(0.004, 1.0, 0.01)]
}.freeze

def judge(subject, multiples)
  error = Railgauge::Stats::Descriptive.mean(multiples) - 1
  spread = Railgauge::Stats::Descriptive.stddev(multiples)
  figures = format("%+.1f%%, with a spread of %.0f%%", error * 100, spread * 100)
  Bench.target("#{subject}: #{figures}; target within 10%", error.abs <= 0.1)
end

Search = Railgauge::Search::Capacity
QUEUES.each do |name, (servers, limit, seconds)|
  queue = Railgauge::SimulatedQueue.new(servers:, random: Random.new(1), &seconds)
  truth = queue.highest_rate(limit)
  multiples = Array.new(100) { queue.climb(limit).answer&.rate.to_f / truth }
  judge("#{name}, one trial", multiples)
  answers = multiples.each_slice(Search::Finder::CONFIRMING_ROUNDS).map { |rates| Search::Standing.rate_of(rates) }
  judge("#{name}, an answer", answers)
end
