# frozen_string_literal: true

module Railgauge
  module CLI
    # Passes notes of progress on, and says how long a step has lasted whenever it has been silent for a while.
    class Heartbeat
      SILENCE_SECONDS = 20.0 #: Float

      # @rbs @notify: notify
      # @rbs @silence_seconds: Float
      # @rbs @lock: Thread::Mutex
      # @rbs @step_began_at: Float
      # @rbs @spoke_at: Float

      #: [T] (notify, ?silence_seconds: Float) { (notify) -> T } -> T
      def self.around(notify, silence_seconds: SILENCE_SECONDS)
        heartbeat = new(notify, silence_seconds)
        thread = Thread.new { loop { heartbeat.beat } }
        begin
          yield ->(text) { heartbeat.note(text) }
        ensure
          thread.kill&.join
        end
      end

      #: (notify, Float) -> void
      def initialize(notify, silence_seconds)
        @notify = notify
        @silence_seconds = silence_seconds
        @lock = Thread::Mutex.new
        @step_began_at = @spoke_at = System::Clock.now
      end

      #: (String) -> void
      def note(text)
        @lock.synchronize do
          @step_began_at = @spoke_at = System::Clock.now
          @notify.call(text)
        end
      end

      # Waits until the silence would be too long, and ends it if nothing else has.
      #: () -> void
      def beat
        sleep([@spoke_at + @silence_seconds - System::Clock.now, 0].max)
        @lock.synchronize { speak if System::Clock.now - @spoke_at >= @silence_seconds }
      end

      private

      #: () -> void
      def speak
        @spoke_at = System::Clock.now
        @notify.call("  still at it, after #{(@spoke_at - @step_began_at).round} s")
      end
    end
  end
end
