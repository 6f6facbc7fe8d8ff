# frozen_string_literal: true

module Railgauge
  module Fence
    # How and when a program ended.
    class Ending < Value
      # Its exit status, or the negative of the signal that killed it.
      attr_reader :code #: Integer
      # On the monotonic clock.
      attr_reader :at #: Float
      # Of the program and all that was waited for.
      attr_reader :cpu_seconds #: Float

      #: () -> bool
      def success? = code.zero?

      #: () -> String
      def to_s = code.negative? ? "was killed by SIG#{Signal.signame(-code)}" : "exited with status #{code}"
    end
  end
end
