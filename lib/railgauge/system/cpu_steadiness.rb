# frozen_string_literal: true

module Railgauge
  module System
    # The settings and the state of this machine that bear on how steady it is. It only reads. An answer is nil where
    # the system does not say, as on most virtual machines.
    class CpuSteadiness
      # @rbs @platform: Platforms::Portable
      # @rbs @ticks_at_start: CpuTicks?

      # Steal time is counted from here on.
      #: () -> void
      def initialize
        @platform = Platform.current
        @ticks_at_start = @platform.cpu_ticks
      end

      #: () -> String?
      def governor
        names = @platform.governors.uniq.sort
        names.join(", ") unless names.empty?
      end

      #: () -> bool?
      def turbo = @platform.turbo

      # The share of time that the host gave to other machines.
      #: () -> Float?
      def steal_share
        before = @ticks_at_start
        now = @platform.cpu_ticks
        return unless before && now

        elapsed = now.total - before.total
        stolen = now.stolen - before.stolen
        stolen.fdiv(elapsed) if elapsed.positive?
      end
    end
  end
end
