# frozen_string_literal: true

# The main program of an app's trial: what `bundle exec puma` does, with Railgauge's settings.
require_relative "../railgauge_guest"
require_relative "../railgauge_probe/puma_hooks"
require_relative "reply_buffer"

module RailgaugeProbe
  # Every version of Puma calls this in each process that serves, once its socket is bound and the app is loaded.
  module Serving
    def run(*)
      Listener.start
      Proof.server = {"name" => "puma", "version" => Puma::Const::PUMA_VERSION, "threads" => max_threads}
      thread = super
      Record.announce("serving")
      thread
    end
  end

  # JRuby 9.3 has too small a buffer for the TCP_INFO of a recent Linux, which Puma reads before every request.
  module OldJruby
    def closed_socket?(_socket)
      !defined?(@no_tcp_info) && super
    rescue Java::JavaLang::ArrayIndexOutOfBoundsException
      @no_tcp_info = true
      false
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
  Puma::Server.send(:prepend, RailgaugeProbe::OldJruby) if RUBY_ENGINE == "jruby"
  RailgaugeProbe::ReplyBuffer.mend if RailgaugeProbe.setting("threads").to_i > 1
  Puma::CLI.new(["--config", File.expand_path("config.rb", __dir__)]).run
end
