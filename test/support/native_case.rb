# frozen_string_literal: true

require "open3"
require "rbconfig"

module Railgauge
  # Runs Ruby code under one of the extension's profilers alone, in a process of its own.
  module NativeCase
    HARNESS = <<~RUBY
      require ENV["PROBE"]
      require File.expand_path("../profiler/allocations", ENV["PROBE"])
      require File.expand_path("../profiler/sampler", ENV["PROBE"])
      def timed(&block)
        RailgaugeProbe::Sampler.prepare
        puts RailgaugeProbe::Record.line(RailgaugeProbe::Sampler.sample(&block))
      end
      def profiled
        RailgaugeProbe::Allocations.prepare
        GC.start
        RailgaugeProbe::Allocations.start
        yield
        puts RailgaugeProbe::Record.line(RailgaugeProbe::Allocations.stop)
      end
    RUBY

    def extension(ruby)
      ProfileRuns::RecorderInstaller.new(Rubies::Interpreter.describe(ruby, nil), notify: proc {}).install_extension
    end

    # The probe's answer, and a ledger's entries by name.
    def native(code, ruby: RbConfig.ruby, flags: [], env: {}, library: extension(ruby), **settings)
      script = write("code.rb", "#{HARNESS}#{code}")
      out, err, status = Open3.capture3(native_env(library, settings, env), ruby, *flags, script, unsetenv_others: true)
      assert status.success?, "#{ruby} #{flags.join(" ")}: #{status}\n#{err[0, 3000]}"

      answer = JSON.parse(out.lines.last)
      [answer, entries_of(Profiles::RecorderOutput.from_probe(answer))]
    end

    private

    def native_env(library, settings, extra_env)
      probe_settings = {"profile" => "memory", "extension" => library}.merge(settings.transform_keys(&:to_s))
      channel = ProbeClient::Channel.new("#{scratch}/probe", ProbeClient::ProbeSettings.of(probe_settings))
      probe = {"PROBE" => "#{ProbeClient::Channel::FOLDER}/probe.rb"}
      Rubies::Environment.inherited(own_ruby: false).merge(channel.env, extra_env, probe)
    end

    def entries_of(output)
      builder = Profiles::TreeBuilder.new(output, root: scratch, probe: ProbeClient::Channel::FOLDER, boot: true)
      Profiles::Ledger.new(output.clocked ? builder.time_tree : builder.memory_tree).entries
    end
  end
end
