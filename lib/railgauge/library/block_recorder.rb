# frozen_string_literal: true

require "rbconfig"

module Railgauge
  module Library
    # Runs a block under the probe's recorders, which it loads into this very process.
    module BlockRecorder
      PROBE_FILES = %w[
        railgauge_probe/jit profiler/tree profiler/allocations profiler/sampler profiler/stackprof_sampler
      ].freeze #: Array[String]

      # @rbs self.@problems: Hash[String, String?]

      @problems = {}

      # Why the recorder of time or of memory cannot be had here. Nil once it is loaded, which the first call does.
      #: (String) -> String?
      def self.problem_with(recorder) = @problems.fetch(recorder) { @problems[recorder] = load_recorder(recorder) }

      # Nil if the allocation profiler cannot be had, or a Ractor stopped it.
      #: (exact: bool) { () -> void } -> Profiles::RecorderOutput?
      def self.record_memory(exact:, &block)
        return if problem_with(Profiles::Recorders::MEMORY)

        RailgaugeProbe::Native.act(true)
        # Whatever runs between the start and the stop is counted against users' budgets.
        RailgaugeProbe::Allocations.start(exact:, retained: false, over_boot: false)
        begin
          railgauge_action(&block)
        ensure
          RailgaugeProbe::Native.stop
          RailgaugeProbe::Native.act(false)
        end
        output = Profiles::RecorderOutput.from_probe(RailgaugeProbe::Allocations.stop)
        output unless output.ractor
      end

      # Nil if the sampler cannot be had.
      #: () { () -> void } -> Profiles::RecorderOutput?
      def self.record_time(&block)
        return if problem_with(Profiles::Recorders::TIME)

        gc_seconds_before = Stopwatch.gc_seconds
        seconds = 0.0
        stacks = sampler.sample do
          seconds = Stopwatch.seconds { railgauge_action(&block) }
        end
        gc_seconds = Stopwatch.gc_seconds - gc_seconds_before
        Profiles::RecorderOutput.from_probe(stacks).with(seconds:, gc_seconds:)
      end

      # The current folder counts as the program's own, and Railgauge's frames are left out.
      #: (Profiles::RecorderOutput) -> Profiles::TreeBuilder
      def self.tree_builder(output)
        own_code = File.join(ROOT, "lib/railgauge")
        Profiles::TreeBuilder.new(output, root: File.realpath(Dir.pwd), probe: own_code, boot: false)
      end

      #: () -> (singleton(RailgaugeProbe::Sampler) | singleton(RailgaugeProbe::StackprofSampler))
      def self.sampler = RailgaugeProbe::Sampler.loaded? ? RailgaugeProbe::Sampler : RailgaugeProbe::StackprofSampler

      # Stacks are cut at this frame.
      #: () { () -> void } -> void
      def self.railgauge_action = yield

      # Gives the reason if it fails.
      #: (String) -> String?
      def self.load_recorder(recorder)
        ruby = Rubies::Interpreter.describe(RbConfig.ruby, nil)
        installer = ProfileRuns::RecorderInstaller.new(ruby, notify: ->(_) {})
        installer.refuse_other_engines
        library = (recorder == Profiles::Recorders::TIME) ? install_sampler(installer) : installer.install_extension
        PROBE_FILES.each { |file| require File.join(ProbeClient::Channel::FOLDER, file) }
        require library
        nil
      rescue MeasureError => error
        error.message
      end

      # Gives what to require.
      #: (ProfileRuns::RecorderInstaller) -> String
      def self.install_sampler(installer)
        extension = installer.install_sampler
        return extension if extension

        $LOAD_PATH.concat(installer.install_gem("stackprof"))
        "stackprof"
      end

      private_class_method :sampler, :railgauge_action, :load_recorder, :install_sampler
    end
  end
end
