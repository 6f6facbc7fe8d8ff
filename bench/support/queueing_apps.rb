# frozen_string_literal: true

module Bench
  # A Rack app whose action takes `seconds` on one of so many `servers`, with the limit on its p99.
  class QueueingApp < Railgauge::Value
    defaults gems: {}, boot: ""

    attr_reader :limited_by, :gems, :boot, :action, :servers, :seconds, :limit, :options

    def write(root)
      lines = gems.map { |name, version| "gem #{name.inspect}, #{version.inspect}\n" }
      File.write(File.join(root, "Gemfile"), %(source "https://rubygems.org"\n#{lines.join}))
      File.write(File.join(root, "config.ru"), <<~RUBY)
        #{boot}
        run(lambda do |_env|
          #{action}
          [200, {"content-type" => "text/plain"}, ["ok"]]
        end)
      RUBY
    end
  end

  COMPUTE = <<~RUBY
    ends_at = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) + 0.02
    nil until Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) >= ends_at
  RUBY

  QUEUEING_APPS = {
    "cpu" => QueueingApp.new(
      limited_by: "cpu", action: COMPUTE,
      servers: 2, seconds: 0.02, limit: 0.3, options: %w[--workers 2 --threads 1]
    ),
    "threads" => QueueingApp.new(
      limited_by: "threads", action: "sleep 0.05",
      servers: 8, seconds: 0.05, limit: 0.15, options: %w[--workers 0 --threads 8]
    ),
    "pool" => QueueingApp.new(
      limited_by: "database_pool", gems: {"connection_pool" => "~> 2.5"},
      boot: 'require "connection_pool"; POOL = ConnectionPool.new(size: 4, timeout: 30) { Object.new }',
      action: "POOL.with { sleep 0.04 }",
      servers: 4, seconds: 0.04, limit: 0.25, options: %w[--workers 0 --threads 12]
    ),
    "gvl" => QueueingApp.new(
      limited_by: "gvl", action: COMPUTE,
      servers: 1, seconds: 0.02, limit: 0.4, options: %w[--workers 0 --threads 4]
    ),
    "lock" => QueueingApp.new(
      limited_by: "database", gems: {"sequel" => "~> 5.0", "pg" => "~> 1.5"},
      boot: 'require "sequel"; DB = Sequel.connect(ENV.fetch("DATABASE_URL"), max_connections: 8)',
      action: 'DB.run("SELECT pg_advisory_xact_lock(1); SELECT pg_sleep(0.03)")',
      servers: 1, seconds: 0.03, limit: 0.6, options: %w[--workers 0 --threads 8]
    )
  }.freeze
end
