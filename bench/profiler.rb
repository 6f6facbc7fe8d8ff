#!/usr/bin/env ruby
# frozen_string_literal: true

# The slowdown of each profiler on the forum's topic page, in lockstep with a plain twin; and the most memory that the
# allocation profiler can take.
require_relative "support/bench"
require "rbconfig"

module Bench
  PAGE = FORUM.with(action: "read_topic", actions: 200, warmup: 60)
  QUIET = proc {}
  RUBY = Rubies::Interpreter.for(PLAIN)
  # Every level doubles the stacks, until all tables are full.
  FILL = <<~RUBY
    def fan(n) = n.zero? ? Object.new : (fan(n - 1)
      fan(n - 1))
    def rss = File.read("/proc/self/status")[/VmRSS:\\s*(\\d+)/, 1].to_i
    fan(19)
    before = rss
    RailgaugeProbe::Native.start(true, true, false, 0)
    2.times { fan(19) }
    print rss - before
  RUBY

  def self.slowdown(pair, kind, rounds, count: pair.count)
    logs = (1..rounds).map do |round|
      recorded, plain = pair.record([kind, "none"], round:, count:).map { |outputs| outputs.first.seconds }
      Math.log(recorded / plain)
    end
    estimate = Stats::Estimate.of(logs)
    factors = [estimate.mean, *estimate.interval(0.95)].map { |value| Math.exp(value) }
    [format("%.2f times [%.2f, %.2f]", *factors), factors.first]
  end

  def self.profiled_pair(**settings, &block)
    options = ProfileRuns::Options.new(**settings)
    ProfileRuns::ProfiledPair.open(experiment([PLAIN]), PAGE, [PLAIN, SAME], options:, notify: QUIET, &block)
  end

  def self.memory_profiler
    Dir.mktmpdir do |folder|
      File.write("#{folder}/Gemfile", "source 'https://rubygems.org'\ngem 'memory_profiler'\n")
      paths = Rubies::BundleInstaller.new(RUBY, "#{folder}/Gemfile").call(&QUIET).load_paths.fetch("memory_profiler")
      hook = <<~RUBY
        $LOAD_PATH.concat(#{paths})
        require "memory_profiler"
        RailgaugeProbe::App.prepend(Module.new do
          def call(env) = [].tap { |kept| MemoryProfiler.report { kept << super(env) } }.first
        end)
      RUBY
      variants = [PLAIN, SAME.with(after_boot: hook)]
      workloads = [PAGE.with(actions: 10, warmup: 10)]
      finished, = run(experiment(variants, workloads:, max_rounds: 2, exact_rounds: true))
      primary(finished).ratio
    end
  end

  profiled_pair do |pair|
    text, factor = slowdown(pair, "memory", 6)
    target("bytes, objects and GC: #{text}; target 1.10", factor <= 1.10)
    puts "time: #{slowdown(pair, "time", 3).first}", "ruby-prof: #{slowdown(pair, "calls", 2, count: 60).first}"
  end
  profiled_pair(exact: true) do |pair|
    text, factor = slowdown(pair, "memory", 3)
    target("--exact: #{text}; target 2.5", factor <= 2.5)
  end
  puts format("memory_profiler, with a report for each request: %.0f times", memory_profiler)
  library = ProfileRuns::RecorderInstaller.new(RUBY, notify: QUIET).install_extension
  size = Integer(IO.popen([RbConfig.ruby, "-r", library, "-e", FILL], &:read)) / 1024.0
  target(format("with its stacks full and --retained on, it takes %.0f MB; target 50", size), size < 50)
end
