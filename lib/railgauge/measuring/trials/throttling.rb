# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # How long the kernel stopped one program's turns for the container's CPU quota. Without a quota it reads nothing.
      class Throttling
        # @rbs @diagnostic: String
        # @rbs @quota: System::CpuQuota?
        # @rbs @seconds: Float
        # @rbs @watched_seconds: Float

        #: (?String) -> void
        def initialize(diagnostic = Trial::THROTTLED_SHARE)
          @diagnostic = diagnostic
          @quota = System::Platform.current.cpu_quota
          @seconds = 0.0
          @watched_seconds = 0.0
        end

        # The block holds whole timed actions, so the kernel is asked only between them.
        #: [T] () { () -> T } -> T
        def watch
          quota = @quota
          return yield unless quota

          before = System::Platform.current.throttle_count
          started_at = System::Clock.now
          result = yield
          seconds = System::Clock.now - started_at
          @watched_seconds += seconds
          @seconds += System::Platform.current.throttle_count.seconds_since(before, quota).clamp(0.0, seconds)
          result
        end

        # Empty unless something was watched under a quota. Where only a part was timed, the stops count as in it.
        #: (?timed_seconds: Float) -> Hash[String, Float]
        def diagnostics(timed_seconds: @watched_seconds)
          return {} unless @watched_seconds.positive?

          {@diagnostic => (@seconds / timed_seconds).clamp(0.0, 1.0)}
        end
      end
    end
  end
end
