#!/usr/bin/env ruby
# frozen_string_literal: true

# 15 minutes of `tune` on the forum, then its winner against YJIT and jemalloc switched on by hand.
require_relative "support/bench"

module Bench
  Dir.mktmpdir do |folder|
    started = System::Clock.now
    step_runner = Search::StepRunner.new(folder, notify: proc {})
    limits = {budget_seconds: 900.0, most_bytes: nil}
    found = Search::Tune.new(experiment([PLAIN]), goal: "time", step_runner:, notify: proc {}, **limits).call
    seconds = System::Clock.now - started
    puts Search::TuningReport.new(found).terminal
    text = "a gain is #{"not " unless found.winner}confirmed after #{seconds.round} s"
    target("#{text}; target one in 900 s", found.winner && seconds <= 900)
    next unless found.winner

    variants = [YJIT.with(name: "by hand", malloc: "jemalloc"), found.winner.with(name: "tuned")]
    finished, = run(experiment(variants, max_rounds: 10))
    against = primary(finished)
    target("against YJIT and jemalloc it is #{describe(against)}; target not worse", !against.worse?)
  end
end
