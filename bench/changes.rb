#!/usr/bin/env ruby
# frozen_string_literal: true

# What it costs to see what a change did, on the forum: a revision that touches every method of the app, against a
# revision that changes nothing. Both pilots end with the untimed pass, and only the first is traced.
require_relative "support/bench"
require "fileutils"

module Bench
  PAIRS = Integer(ARGV.fetch(0, 3))
  GIT = %w[git -c user.name=bench -c user.email=bench@example.com].freeze

  # Gives how many lines the branch `touched` has changed.
  def self.make_history(app)
    FileUtils.cp_r("#{ROOT}/workloads/forum/.", app)
    commit(app, %w[init -qb main])
    added = Dir.glob("#{app}/app/**/*.rb").sum do |file|
      text = File.read(file)
      File.write(file, text.gsub(/^ *def [^=\n]*\n/) { |head| "#{head}itself\n" })
      text.scan(/^ *def [^=\n]*\n/).size
    end
    commit(app, %w[checkout -qb touched])
    added
  end

  def self.commit(app, first)
    [first, %w[add -A], %w[commit -qm Change]].each { |words| system(*GIT, *words, chdir: app, exception: true) }
  end

  # Each pilot, with its seconds.
  def self.pilots(app, ref)
    workload = Workload.new(name: "forum", root: app, scenario: "#{app}/scenario.rb", actions: 100, warmup: 50,
      setup: [%w[ruby db/prepare.rb]])
    variants = [Variant.new(name: "main", ref: "main"), Variant.new(name: "other", ref:)]
    whole = experiment(variants, workloads: [workload])
    Measuring::App::Driver.open(workload, whole, notify: method(:warn)) do |driver|
      driver.prepare
      Array.new(PAIRS) do
        started_at = System::Clock.now
        [driver.pilot(attempt: 0), System::Clock.now - started_at]
      end
    end
  end

  Dir.mktmpdir do |app|
    added = make_history(app)
    traced, plain = System::MachineLock.hold(waiting: method(:warn)) { %w[touched main].map { |ref| pilots(app, ref) } }
    traces = traced.flat_map { |pilot, _| pilot.changes }
    lines = traces.last.lines
    told = lines.sum { |own| own.ran.size + own.missed.size }
    target("#{told} of #{added} changed lines are told of, #{lines.sum { |own| own.ran.size }} as run; target all",
      told == added)
    false_changes = traces.flat_map(&:queries).size
    target("#{false_changes} actions are said to have other queries in #{PAIRS} passes; target 0", false_changes.zero?)
    seconds = traced.map(&:last).min - plain.map(&:last).min
    target("tracing adds #{format("%.1f", seconds)} s to a run; target under 2 s", seconds < 2)
  end
end
