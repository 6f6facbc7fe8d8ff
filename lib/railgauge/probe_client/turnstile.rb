# frozen_string_literal: true

module Railgauge
  module ProbeClient
    # The controller's end of a closed turnstile. `probe/railgauge_probe/turnstile.rb` describes its records.
    class Turnstile
      STOP_BYTES = 24 #: Integer

      # @rbs @stops: File
      # @rbs @admissions: File

      #: (Channel, Integer) -> void
      def initialize(channel, pid)
        @stops = channel.pipe(pid, "stops")
        @admissions = channel.pipe(pid, "admissions")
        @admissions.sync = true
      end

      # It is readable once a request is held.
      #: () -> IO
      def to_io = @stops

      # When the last turn began and ended, and the CPU seconds of the rest before it.
      #: () -> [Float, Float, Float]
      def read_stop
        began_at, ended_at, cpu_seconds = @stops.read(STOP_BYTES).to_s.unpack("G3")
        [began_at.to_f, ended_at.to_f, cpu_seconds.to_f]
      end

      #: (Integer) -> void
      def admit(requests) = @admissions.write([requests].pack("N"))

      #: () -> void
      def disconnect = [@stops, @admissions].each(&:close)
    end
  end
end
