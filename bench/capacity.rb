#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/capacity.rb [cpu|threads|database_pool...]
# `capacity` on three apps whose actions take a fixed time on so many servers, against the M/D/c queue of theory.
require_relative "support/command"
require_relative "../test/support/simulated_queue"

App = Struct.new(:code, :servers, :seconds, :limit, :options)

APPS = {
  "cpu" => App.new(<<~RUBY, 2, 0.02, 0.3, %w[--workers 2 --threads 1]),
    ends_at = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) + 0.02
    nil until Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) >= ends_at
  RUBY
  "threads" => App.new("sleep 0.05", 8, 0.05, 0.15, %w[--workers 0 --threads 8]),
  "database_pool" => App.new("POOL.with { sleep 0.04 }", 4, 0.04, 0.25, %w[--workers 0 --threads 12])
}.freeze

def theory(app)
  queue = Railgauge::SimulatedQueue.new(servers: app.servers, random: Random.new(1)) { app.seconds }
  queue.highest_rate(app.limit)
end

def write_app(root, code)
  File.write(File.join(root, "Gemfile"), %(source "https://rubygems.org"\ngem "connection_pool", "~> 2.5"\n))
  File.write(File.join(root, "config.ru"), <<~RUBY)
    require "connection_pool"
    POOL = ConnectionPool.new(size: 4, timeout: 30) { Object.new }
    run(lambda do |_env|
      #{code}
      [200, {"content-type" => "text/plain"}, ["ok"]]
    end)
  RUBY
end

(ARGV.empty? ? APPS : APPS.slice(*ARGV)).each do |limited_by, app|
  truth = theory(app)
  Dir.mktmpdir do |root|
    write_app(root, app.code)
    Bench::Command.run("capacity", ".", "--p99", "#{app.limit}s", *app.options, chdir: root) do |command|
      rate, low, high, named = command.report.fetch("best").values_at("rate", "low", "high", "limited_by")
      found = format("%.1f [%.1f, %.1f] against %.1f a second, in %d s", rate, low, high, truth, command.seconds)
      error = rate / truth - 1
      Bench.target(format("%s: %s, %+.1f%%; target within 10%%", limited_by, found, error * 100), error.abs <= 0.1)
      Bench.target("#{limited_by}: limited by #{named}", named == limited_by)
    end
  end
end
