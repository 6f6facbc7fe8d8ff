#!/usr/bin/env ruby
# frozen_string_literal: true

# The wall time until the interval on the forum is within ±1%, at the level and the looks of a default run.
require_relative "support/bench"

module Bench
  looks = Stats::Looks.for(max_rounds: 30)
  [SAME, YJIT].each do |variant|
    started = System::Clock.now
    ratios = []
    reach = nil
    catch(:narrow) do
      run(experiment([PLAIN, variant], max_rounds: 30, exact_rounds: true)) do |so_far|
        next unless looks.rounds.include?(so_far.rounds.size)

        ratios = log_ratios(so_far, variant.name)
        low, high = Stats::Estimate.of(ratios).interval(looks.level)
        reach = (high - low) / 2
        throw :narrow if reach <= 0.01
      end
    end
    seconds = System::Clock.now - started
    precision = format("±%.2f%% after %d rounds and %d s", reach * 100, ratios.size, seconds)
    text = "#{variant.name}: #{change(ratios, level: looks.level)}, #{precision}"
    target("#{text}; target ±1% in 300 s", reach <= 0.01 && seconds <= 300)
  end
end
