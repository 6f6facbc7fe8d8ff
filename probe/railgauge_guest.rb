# frozen_string_literal: true

# What every Ruby process in a copy of the app loads before the app, so that none of them reaches the user's data.
require_relative "probe"
%w[guards spending site app].each { |part| require_relative "railgauge_probe/#{part}" }

module RailgaugeProbe
  def self.load_bundle
    require "bundler/setup" if ENV["BUNDLE_GEMFILE"]
    $LOAD_PATH.concat(list("load_paths"))
    list("requires").each { |file| require file }
  end

  Guards.load_all

  # The user's own command starts the server.
  if setting("command")
    %w[Rack::Builder Puma::Rack::Builder].each { |builder| App.catch_from(builder) }
    Listener.start
  end
  require_relative "railgauge_probe/lifetime" if setting("lifetime")
  require_relative "profiler/session" if setting("profile") && setting("port")
  Guards.watch
end

$stdout.sync = true
