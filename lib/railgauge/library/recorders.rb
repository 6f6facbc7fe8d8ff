# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Library
    # The probe's recorders, loaded into this very process.
    module Recorders
      # @rbs self.@problems: Hash[String, String?]

      # Why that kind, "memory" or "time", cannot be had here. Nil once it is loaded.
      #: (String) -> String?
      def self.problem(kind) = (@problems ||= {}).fetch(kind) { @problems[kind] = load(kind) }

      # What the block allocates.
      #: (exact: bool) { () -> void } -> Hash[String, untyped]?
      def self.memory(exact:, &block)
        return if problem("memory")

        RailgaugeProbe::Allocations.start([exact, false, false])
        begin
          railgauge_action(&block)
        ensure
          RailgaugeProbe::Native.stop
        end
        RailgaugeProbe::Allocations.stop.then { |raw| raw unless raw["ractor"] }
      end

      #: () { () -> void } -> Hash[String, untyped]?
      def self.time(&block)
        return if problem("time")

        gc = Stopwatch.gc_seconds
        RailgaugeProbe::StackprofSampler.start
        begin
          seconds = Stopwatch.seconds { railgauge_action(&block) }
        ensure
          raw = RailgaugeProbe::StackprofSampler.stop
        end
        raw.merge("seconds" => seconds, "gc_seconds" => Stopwatch.gc_seconds - gc)
      end

      # The stacks of a record, with the current folder as the program's own.
      #: (Hash[String, untyped]) -> Profiles::Recording
      def self.recording(raw) = Profiles::Recording.new(raw, root: File.realpath(Dir.pwd), probe: File.join(ROOT, "lib/railgauge"), boot: false)

      # Stacks are cut at this frame.
      #: () { () -> void } -> void
      def self.railgauge_action = yield

      #: (String) -> String?
      def self.load(kind)
        # Over a boot means stackprof, which needs no library that the program's bundle might name.
        settings = ProfileRuns::RecorderInstaller.new(Rubies::Interpreter.describe(RbConfig.ruby, nil), notify: ->(_) {}).settings(kind, boot: true)
        %w[railgauge_probe/jit profiler/tree profiler/allocations profiler/stackprof_sampler].each { |part| require File.join(ProbeClient::Channel::FOLDER, part) }
        $LOAD_PATH.concat(settings.fetch("profiler_paths", []))
        require settings.fetch("extension", "stackprof")
        nil
      rescue MeasureError => error
        error.message
      end
      private_class_method :railgauge_action, :load
    end
  end
end
