# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # How long a pilot may watch its variants, and how far it may lengthen their trials, within a run's budget.
      class Allowance < Value
        # The pilot takes two shares, and each of up to five rounds until a first verdict takes two and its boot.
        SHARES = 15 #: Integer

        # A pilot that is cut shorter than this could not see even a common warm-up end.
        LEAST_PILOT_SECONDS = 5.0 #: Float

        defaults share_seconds: Float::INFINITY

        # For one variant.
        attr_reader :share_seconds #: Float

        # From the seconds that are left for a workload.
        #: (Float, variants: Integer) -> Allowance
        def self.of(seconds, variants:) = new(share_seconds: [seconds, 0.0].max / variants / SHARES)

        #: () -> bool
        def limited? = share_seconds.finite?

        # These two cut the seconds that each variant would otherwise get.
        #: (Float) -> Float
        def for_pilot(seconds) = (2 * share_seconds).clamp(LEAST_PILOT_SECONDS, seconds)

        # For a warm-up or a timed span.
        #: (Float) -> Float
        def for_phase(seconds) = [seconds, share_seconds].min
      end
    end
  end
end
