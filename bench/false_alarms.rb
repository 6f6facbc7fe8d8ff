#!/usr/bin/env ruby
# frozen_string_literal: true

# Twenty whole experiments on the forum between two identical variants, with default settings.
require_relative "support/bench"

module Bench
  found = (1..20).map do |seed|
    finished, seconds = run(experiment([PLAIN, SAME], seed:))
    primary(finished).tap { |comparison| puts "seed #{seed}: #{describe(comparison)} and #{seconds.round} s" }
  end
  puts "#{found.count { |each| (each.low..each.high).cover?(1.0) }} of 20 intervals hold zero"
  target("#{found.count(&:changed?)} of 20 were called better or worse; target at most 2", found.count(&:changed?) <= 2)
end
