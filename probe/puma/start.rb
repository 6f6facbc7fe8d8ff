# frozen_string_literal: true

# The main program of an app's trial: what `bundle exec puma` does, with Railgauge's settings.
require_relative "../railgauge_guest"
require_relative "../railgauge_probe/puma_hooks"

module RailgaugeProbe
  # Every version of Puma calls this in each process that serves, once its socket is bound and the app is loaded.
  module Serving
    def run(*)
      Listener.start
      Proof.server = {"name" => "puma", "version" => Puma::Const::PUMA_VERSION, "threads" => max_threads}
      super.tap { Record.announce("serving") }
    end
  end
end

RailgaugeProbe::Listener.start

RailgaugeProbe::Failure.announcing do
  RailgaugeProbe.load_bundle

  require "puma"
  require "puma/cli"
  require "puma/server"
  Puma::Server.send(:prepend, RailgaugeProbe::Serving)
  Puma::CLI.new(["--config", File.expand_path("config.rb", __dir__)]).run
end
