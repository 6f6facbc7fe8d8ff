# frozen_string_literal: true

# What an app, a script or a task loads first: the guards, and the parts of the probe that measure it.
require_relative "probe"
require_relative "railgauge_guards"
%w[spending timeline site turnstile app].each { |part| require_relative "railgauge_probe/#{part}" }

module RailgaugeProbe
  def self.load_bundle
    require "bundler/setup" if ENV["BUNDLE_GEMFILE"]
    $LOAD_PATH.concat(list("load_paths"))
    list("requires").each { |file| require file }
  end

  if setting("port")
    require_relative "railgauge_probe/backlog"
    Backlog.keep_exit_hooks
  end

  # The user's own command starts the server.
  if setting("command")
    %w[Rack::Builder Puma::Rack::Builder].each { |builder| App.catch_from(builder) }
    Listener.start
  end
  if on?("waits")
    require_relative "railgauge_probe/waits"
    Waits.watch
  end
  if setting("pool")
    require_relative "railgauge_probe/pool_size"
    PoolSize.at_least(setting("pool").to_i)
  end
  require_relative "railgauge_probe/jobs" if setting("jobs")
  if setting("work")
    require_relative "railgauge_probe/work"
    Work.watch_libraries
  end
  %w[queries routes].each { |part| require_relative "railgauge_probe/changes/#{part}" } if setting("own_places")
  Spending.measures(:outside_time, :outside_calls) if on?("watch_calls")
  require_relative "railgauge_probe/lifetime" if setting("lifetime")
  require_relative "profiler/session" if setting("profile") && setting("port")
end

$stdout.sync = true
