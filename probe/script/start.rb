# frozen_string_literal: true

# Loaded before a script, which stays Ruby's main program.
require_relative "../railgauge_guest" if RailgaugeProbe.on?("guarded")
require_relative "../railgauge_probe/backlog"
require_relative "clock_readings"
require_relative "iterations"
require_relative "ractors" if RailgaugeProbe.setting("ractors")

module RailgaugeProbe
  # What a script may call.
  module Harness
    private

    # Its arguments are hints to ruby-bench's own harness, and what a block gets that runs in Ractors.
    def run_benchmark(*hints, &block)
      raise ArgumentError, "run_benchmark needs a block" unless block

      block = Ractors.iteration(block, hints.grep(Hash).first || {}) if RailgaugeProbe.setting("ractors")

      Iterations.serve(Iterations.loop_of("block.call", block)) unless RailgaugeProbe.setting("listing")
    end

    # The bundle is installed and loaded already.
    def use_gemfile(options = {})
      command = options[:extra_setup_cmd]
      raise "the script's set-up command failed: #{command}" if command && !system(command)
    end

    def make_shareable(object, options = {})
      return object unless defined?(Ractor.make_shareable)

      Ractor.make_shareable(object, copy: options[:copy] || false)
    end
  end

  Object.send(:include, Harness)

  owner = Process.pid
  at_exit do
    crashed = $! && !$!.is_a?(SystemExit)
    # A forked process runs this hook too.
    Record.announce("crashed", "errors" => Failure.chain($!)) if crashed && Process.pid == owner
    Iterations.announce_ending if Process.pid == owner
  end

  Listener.start
  require_relative "../profiler/session" if setting("profile")
  if setting("work")
    require_relative "../railgauge_probe/work"
    Iterations.singleton_class.send(:prepend, Work::Values::Keeping)
  end
  require "bundler/setup" if ENV["BUNDLE_GEMFILE"]
  $LOAD_PATH.unshift(File.join(__dir__, "lib"))
  list("requires").each { |file| require file }
  # Or each variant would be given other work by `rand`.
  Random.srand(setting("seed").to_i)
end
