# frozen_string_literal: true

# Loaded only in a trial that is profiled.
# Unlike the rest of the probe, its recorders load libraries, from the load paths that they are given.
%w[tree allocations sampler stackprof_sampler calls evidence loading audit].each { |part| require_relative part }

module RailgaugeProbe
  # Runs one recorder from the controller's `record` to its `recorded`, or over the boot.
  module Session
    # Records nothing, for a trial that shows what the work costs by itself.
    module Nothing
      def self.start
      end

      def self.stop
        {}
      end
    end

    # Each has `start`, and a `stop` whose answer Railgauge::Profiles::RecorderOutput reads. Some have `prepare`.
    RECORDERS = {
      "none" => Nothing, "memory" => Allocations, "time" => Sampler, "stackprof" => StackprofSampler,
      "calls" => Calls, "evidence" => Evidence, "loading" => Loading, "audit" => Audit
    }.freeze
    RECORDER = RECORDERS.fetch(RailgaugeProbe.setting("profile"))

    class << self
      # How many have begun. Nil unless it is recording.
      attr_reader :actions

      # The next action starts the recorder.
      def arm
        @armed = true
        {}
      end

      # On the thread that does the work, which is the only one that stackprof sees.
      def start
        @armed = false
        $LOAD_PATH.concat(RailgaugeProbe.list("profiler_paths"))
        RECORDER.prepare if RECORDER.respond_to?(:prepare)
        @native = !RailgaugeProbe.setting("extension").nil?
        GC.start
        GC.disable if RailgaugeProbe.setting("profile_gc") == "off"
        @actions = 0
        @seconds = 0.0
        @gc_before = gc_seconds
        RECORDER.start
      end

      def stop
        return @result || {} unless @actions

        spent = {"seconds" => @seconds, "gc_seconds" => gc_seconds - @gc_before}
        @actions = nil
        @result = RECORDER.stop.merge(spent)
      end

      # The controller cuts every stack at this frame.
      def railgauge_action
        started = Clock.now
        @actions += 1 if @actions
        Native.act(true) if @native
        yield
      ensure
        Native.act(false) if @native
        @seconds += Clock.now - started if @actions
      end

      def armed?
        @armed
      end

      def watch_boot
        start
        Native.act(true) if @native
        @booting_since = Clock.now
      end

      def booted
        return unless @booting_since

        @seconds = Clock.now - @booting_since
        Native.act(false) if @native
        stop
      end

      def gc_seconds
        Collector.totals["gc_time"].to_f
      end
    end

    # Each is put in front of the method that runs an action, a job or a turn.
    module AroundCall
      def call(env)
        Session.start if Session.armed?
        Session.railgauge_action { super(env) }
      end
    end

    module AroundJob
      def perform(job)
        Session.start if Session.armed?
        Session.railgauge_action { super(job) }
      end
    end

    module AroundTime
      def time(body, repeat)
        return super unless body.equal?(@body)

        Session.start if Session.armed?
        Session.railgauge_action { super(body, repeat) }
      end

      def serve(body, *)
        @body = body
        super
      end
    end

    module AfterBoot
      def after_boot
        Session.booted
        super
      end
    end

    App.send(:prepend, AroundCall) if defined?(RailgaugeProbe::App)
    Jobs::Worker.singleton_class.send(:prepend, AroundJob) if defined?(RailgaugeProbe::Jobs::Worker)
    Iterations.singleton_class.send(:prepend, AroundTime) if defined?(RailgaugeProbe::Iterations)
    Collector.singleton_class.send(:prepend, AfterBoot)
    watch_boot if RailgaugeProbe.setting("profile_boot") == "true"
  end
end
