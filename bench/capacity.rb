#!/usr/bin/env ruby
# frozen_string_literal: true

# Usage: bench/capacity.rb [NAME...]
# `capacity` on apps whose actions take a fixed time on so many servers, against the M/D/c queue of theory.
require_relative "support/command"
require_relative "support/queueing_apps"
require_relative "../test/support/postgres_server"
require_relative "../test/support/simulated_queue"

def theory(app)
  queue = Railgauge::SimulatedQueue.new(servers: app.servers, random: Random.new(1)) { app.seconds }
  queue.highest_rate(app.limit)
end

def with_database(app)
  return yield({}) unless app.gems.key?("pg")

  Railgauge::PostgresServer.open do |server|
    server.query("CREATE DATABASE shop")
    yield({"DATABASE_URL" => server.url("shop")})
  end
end

def judge(name, app, command)
  truth = theory(app)
  rate, low, high, named = command.report.fetch("best").values_at("rate", "low", "high", "limited_by")
  found = format("%.1f [%.1f, %.1f] against %.1f a second, in %d s", rate, low, high, truth, command.seconds)
  error = rate / truth - 1
  Bench.target(format("%s: %s, %+.1f%%; target within 10%%", name, found, error * 100), error.abs <= 0.1)
  Bench.target("#{name}: limited by #{named}", named == app.limited_by)
end

apps = ARGV.empty? ? Bench::QUEUEING_APPS : Bench::QUEUEING_APPS.slice(*ARGV)
apps.each do |name, app|
  Dir.mktmpdir do |root|
    app.write(root)
    with_database(app) do |env|
      arguments = ["capacity", ".", "--p99", "#{app.limit}s", *app.options]
      Bench::Command.run(*arguments, chdir: root, env:) { |command| judge(name, app, command) }
    end
  end
end
