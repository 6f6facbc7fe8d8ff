# frozen_string_literal: true

module Railgauge
  module Workloads
    # A stopwatch with laps, which shows where a round's seconds go.
    class Phases
      attr_reader :seconds #: Hash[String, Float]

      # @rbs @since: Float

      #: () -> void
      def initialize
        @seconds = {}
        @since = System::Clock.now
      end

      #: (String) -> void
      def finish(name)
        now = System::Clock.now
        @seconds[name] = (@seconds.fetch(name, 0.0) + now - @since).round(4).to_f
        @since = now
      end
    end
  end
end
