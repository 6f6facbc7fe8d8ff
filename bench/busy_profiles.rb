#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/busy_profiles.rb [RUBY...]
# Profiles beside busy processes, one for each core and at least two. Do methods of equal cost get equal shares, and
# does `explain` put a slowed method first? The Rubies take turns. By default they are this one, and 3.4 and 4.0 if
# RAILGAUGE_TEST_RUBIES has them.
require_relative "support/bench"
require "etc"
require "rbconfig"

module Bench
  METHODS = %w[first second third fourth].freeze
  # The same fixed work in each, so that no clock decides the truth. SLOWED names the one that does 50% more.
  # With a JIT there are more steps, for a similar time.
  SCRIPT = <<~RUBY
    usual = (defined?(RubyVM::YJIT) && RubyVM::YJIT.enabled?) ? 30_000 : 12_000
    #{METHODS}.each do |name|
      steps = (ENV["SLOWED"] == name) ? usual * 3 / 2 : usual
      eval "def \#{name} = \#{steps}.times { |step| Math.sqrt(step).floor }", binding, __FILE__
    end
    run_benchmark { #{METHODS.join("; ")} }
  RUBY
  EXPLANATIONS = 10
  QUIET = proc {}
  OTHER_RUBIES = Dir.glob("#{ENV.fetch("RAILGAUGE_TEST_RUBIES", __dir__)}/{3.4,4.0}*/bin/ruby")
  RUBIES = ARGV.empty? ? [RbConfig.ruby, *OTHER_RUBIES] : ARGV
  VARIANTS = %w[off yjit].product(RUBIES).map do |jit, ruby|
    Variant.new(name: "#{Rubies::Interpreter.describe(ruby, nil).version}, jit #{jit}", ruby:, jit:)
  end

  def self.beside_busy_processes
    spin = "nil while Process.ppid == #{Process.pid}"
    pids = Array.new([Etc.nprocessors, 2].max) { spawn(RbConfig.ruby, "--disable-gems", "-e", spin) }
    yield
  ensure
    pids&.each { |pid| Process.kill(:KILL, pid) && Process.wait(pid) }
  end

  # The largest distance of a method's share from the truth, in points.
  def self.share_error(workload, variant)
    options = ProfileRuns::Options.new
    profile = ProfileRuns::Profiler.new(experiment([variant]), workload, variant, options:, notify: QUIET).call
    seconds = METHODS.map { |name| profile.ledger.entries.fetch("Object##{name}").amount(:total, :wall_s) }
    shares = seconds.map { |each| 100 * each / profile.totals.fetch(:wall_s) }
    puts "#{variant.name}: shares of #{shares.map { |share| format("%.1f%%", share) }.join(", ")}"
    shares.map { |share| (share - 100.0 / METHODS.size).abs }.max
  end

  def self.culprit_first?(workload, baseline, culprit)
    variants = [baseline, baseline.with(name: "slowed", env: {"SLOWED" => culprit})]
    profiler = ProfileRuns::PairProfiler.new(experiment(variants), workload, variants, notify: QUIET)
    names = profiler.call(rounds: ProfileRuns::Explainer::FEWEST_ROUNDS, exact: false).changes.map(&:name)
    puts "#{baseline.name}: #{culprit} is slowed; explain lists #{names.empty? ? "nothing" : names.join(", ")}"
    names.first == "Object##{culprit}"
  end

  Dir.mktmpdir do |root|
    File.write(script = "#{root}/equal.rb", SCRIPT)
    workload = Workload.new(name: "equal", kind: "script", root:, script:, actions: 40, warmup: 5)
    beside_busy_processes do
      error = VARIANTS.map { |variant| share_error(workload.with(actions: 80), variant) }.max
      target(format("equal methods get shares within %.1f points of the truth; target 5", error), error <= 5)

      cases = VARIANTS.cycle.first(EXPLANATIONS).zip(METHODS.cycle)
      found = cases.count { |variant, culprit| culprit_first?(workload, variant, culprit) }
      target("explain has the culprit first #{found} times of #{EXPLANATIONS}; target 9", found >= 9)
    end
  end
end
