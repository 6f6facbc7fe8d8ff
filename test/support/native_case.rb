# frozen_string_literal: true

require "open3"
require "rbconfig"

module Railgauge
  # Runs Ruby code under the allocation profiler alone, in a process of its own.
  module NativeCase
    HARNESS = <<~RUBY
      require ENV["PROBE"]
      require File.expand_path("../profiler/allocations", ENV["PROBE"])
      def profiled
        RailgaugeProbe::Allocations.prepare
        GC.start
        RailgaugeProbe::Allocations.start
        yield
        puts RailgaugeProbe::Record.line(RailgaugeProbe::Allocations.stop)
      end
    RUBY

    def extension(ruby) = ProfileRuns::RecorderInstaller.new(Rubies::Interpreter.describe(ruby, nil), notify: proc {}).settings("memory", boot: false).fetch("extension")

    # The raw record, and a ledger's entries by name.
    def native(code, ruby: RbConfig.ruby, flags: [], env: {}, library: extension(ruby), **settings)
      channel = ProbeClient::Channel.new("#{scratch}/probe", {"profile" => "memory", "extension" => library}.merge(settings.transform_keys(&:to_s)))
      script = write("code.rb", "#{HARNESS}#{code}")
      env = Rubies::Environment.inherited(own_ruby: false).merge(channel.env, env, {"PROBE" => "#{ProbeClient::Channel::FOLDER}/probe.rb"})
      out, err, status = Open3.capture3(env, ruby, *flags, script, unsetenv_others: true)
      assert status.success?, "#{ruby} #{flags.join(" ")}: #{status}\n#{err[0, 3000]}"
      raw = JSON.parse(out.lines.last)
      [raw, raw["ractor"] || Profiles::Ledger.new(Profiles::Recording.new(raw, root: scratch, probe: ProbeClient::Channel::FOLDER, boot: true).memory).entries]
    end
  end
end
