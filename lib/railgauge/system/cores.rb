# frozen_string_literal: true

module Railgauge
  module System
    # The physical cores that Railgauge may use. Each is the list of its hyperthreads, by the kernel's numbers.
    module Cores
      # @rbs! type cores = Array[Array[Integer]]

      # Favoured cores are a few percent faster than their like, and efficient ones far slower.
      LEAST_SPEED_SHARE = 0.85 #: Float
      # The kernel counts idle time in hundredths of a second.
      WATCH_SECONDS = 0.05 #: Float
      LEAST_IDLE_SECONDS = 0.035 #: Float

      # Those of the fastest kind.
      #: (?Platforms::Portable) -> cores
      def self.alike(platform = Platform.current)
        speeds = platform.allowed_cores.to_h { |core| [core, platform.core_speed(core).to_i] }
        fast = speeds.select { |_core, speed| speed >= speeds.values.max.to_i * LEAST_SPEED_SHARE }.keys
        fast.group_by { |core| platform.first_sibling(core) }.values
      end

      # It watches them for a moment.
      #: (cores, ?Platforms::Portable) -> cores
      def self.idle_among(cores, platform = Platform.current)
        before = platform.idle_seconds
        sleep(WATCH_SECONDS)
        after = platform.idle_seconds
        cores.select do |threads|
          threads.all? { |thread| after[thread].to_f - before[thread].to_f >= LEAST_IDLE_SECONDS }
        end
      end

      # As many as can all be busy without spending the container's quota, which would stop every one of them.
      #: (cores, ?Platforms::Portable) -> cores
      def self.within_quota(cores, platform = Platform.current)
        quota = platform.cpu_quota
        return cores if quota.nil? || quota.cores >= platform.allowed_cores.size

        cores.first(quota.cores.ceil - 1).map { |threads| threads.first(1) }
      end
    end
  end
end
