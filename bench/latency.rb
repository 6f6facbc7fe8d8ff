#!/usr/bin/env ruby
# frozen_string_literal: true

# What `database_latency` adds to a query of each driver, and what 19 more queries cost under it in a whole comparison.

require_relative "support/command"
%w[daemons database_gems mysql_server postgres_server].each { |name| require_relative "../test/support/#{name}" }

module Bench
  MILLISECONDS = ENV.fetch("MILLISECONDS", "0.2,0.5,1,2,5").split(",").map { |text| Float(text) }
  BATCHES = Integer(ENV.fetch("BATCHES", 15))
  SIZES = ["--exactly", ENV.fetch("ROUNDS", "5"), "--actions", "40", "--warmup", "20"].freeze
  SHOP = File.join(ROOT, "test/fixtures/latency/shop")
  UNGUARDED = {"guard" => "none", "shared_database" => true, "mode" => "latency"}.freeze
  # Batches with and without the delay take turns. Prints the median difference in a query's time and its CPU time.
  PROGRAM = <<~RUBY
    require "bundler/setup"
    %w[json pg mysql2 trilogy sqlite3].each { |driver| require driver }
    mysql = {host: "127.0.0.1", port: Integer(ENV["MYSQL_PORT"]), username: "root"}
    # It shows the delay by itself. A real query also runs more slowly after a pause, on cold caches.
    idle = Class.new { def query(_sql) = RailgaugeProbe::Database::RoundTrips.query { nil } }.new
    clients = {
      "a driver that does nothing": idle,
      pg: PG.connect(ENV["POSTGRES_URL"]), mysql2: Mysql2::Client.new(mysql), trilogy: Trilogy.new(mysql),
      sqlite3: SQLite3::Database.new(":memory:")
    }
    def clocks = [Process::CLOCK_MONOTONIC, Process::CLOCK_PROCESS_CPUTIME_ID].map { Process.clock_gettime(_1) }

    def batch(client, latency)
      RailgaugeProbe::Database::RoundTrips.latency = latency
      before = clocks
      40.times { client.respond_to?(:execute) ? client.execute("SELECT 1") : client.query("SELECT 1") }
      clocks.zip(before).map { |after, start| (after - start) / 40 }
    end

    added = clients.transform_values do |client|
      pairs = Array.new(#{BATCHES}) { batch(client, RailgaugeProbe::Database::Latency).zip(batch(client, nil)) }
      pairs.transpose.map { |readings| readings.map { |with, without| with - without }.sort[#{BATCHES / 2}] }
    end
    puts JSON.generate(added)
  RUBY

  def self.added_by_driver(folder, env, milliseconds)
    settings = UNGUARDED.merge("database_latency" => milliseconds / 1000)
    channel = ProbeClient::Channel.new(File.join(folder, "probe"), ProbeClient::ProbeSettings.of(settings))
    argv = [RbConfig.ruby, "-r", File.join(ROOT, "probe/railgauge_guest.rb"), "-e", PROGRAM]
    command = System::Command.new(argv:, env: env.merge(channel.env), chdir: folder)
    outcome = System::Child.capture(command, timeout_seconds: 300)
    outcome.success ? JSON.parse(outcome.output) : abort(outcome.output)
  end

  def self.accuracy(folder, env)
    MILLISECONDS.each do |milliseconds|
      added_by_driver(folder, env, milliseconds).each do |driver, (seconds, cpu_seconds)|
        error = seconds * 1000 / milliseconds - 1
        figures = format("%.3f ms (%+.1f%%) and %.0f µs of CPU", seconds * 1000, error * 100, cpu_seconds * 1e6)
        target("#{milliseconds} ms adds #{figures} to a query of #{driver}; target within 10%", error.abs <= 0.1)
      end
    end
  end

  # Of the 19 queries that the lazy variant adds.
  def self.extra_milliseconds(latency)
    options = ["--database-latency", latency, "--mode", "latency", *SIZES]
    Command.run("compare", SHOP, "default", "env.LAZY=1", *options, chdir: ROOT) do |command|
      time = command.report.fetch("comparisons").find { |comparison| comparison.fetch("metric") == "time" }
      (time.fetch("variant_value") - time.fetch("baseline_value")) * 1000
    end
  end

  Dir.mktmpdir do |folder|
    gems = DatabaseGems.install(folder)
    PostgresServer.open do |postgres|
      MysqlServer.open do |mysql|
        env = gems.merge("POSTGRES_URL" => postgres.url("postgres"), "MYSQL_PORT" => mysql.port.to_s)
        System::MachineLock.hold(waiting: method(:warn)) { accuracy(folder, env) }
      end
    end
  end

  own, whole = %w[0 2ms].map { |latency| extra_milliseconds(latency) }
  figures = format("%.1f ms (%.1f ms with no latency)", whole, own)
  target("with 2 ms of latency, 19 more queries cost #{figures}; target 38 ms within 10%", (whole / 38 - 1).abs <= 0.1)
  added = whole - own
  target("the latency adds #{format("%.1f", added)} ms of that; target 38 ms within 10%", (added / 38 - 1).abs <= 0.1)
end
