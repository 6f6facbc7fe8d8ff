#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/gallery.rb [PATTERN]
# Changes with a known truth, each put to `railgauge run`. PATTERN picks some by name.
require_relative "support/command"
require_relative "gallery/change"
%w[rack_work rack_costs rails scripts].each { |name| require_relative "gallery/#{name}" }

module Bench
  changes = Gallery::CHANGES.select { |change| change.name.match?(Regexp.new(ARGV.first.to_s)) }
  row = "%-44s %-22s %-12s %4s  %s"
  puts format(row, "change", "truth", "verdict", "s", "")
  outcomes = changes.map do |change|
    change.measure do |command|
      outcome = change.outcome_of(command)
      puts format(row, change.name, change.truth.join(" or "), command.overall_verdict, command.seconds.round, outcome)
      puts "    #{command.sentences.first}" if outcome != "right" || ENV["VERBOSE"]
      outcome
    end
  end
  counts = %w[right withheld WRONG].map { |outcome| "#{outcomes.count(outcome)} #{outcome.downcase}" }
  target("Of #{outcomes.size} changes: #{counts.join(", ")}; target none wrong", outcomes.none?("WRONG"))
end
