# frozen_string_literal: true

module Railgauge
  module Measuring
    module Pilots
      # How often one program collects, and what a major collection costs it, as a pilot has watched it.
      class GcRhythm < Value
        defaults any: GcCycle.new, major: GcCycle.new, major_seconds: 0.0, from_age: 0, watched_long: false

        attr_reader :any #: GcCycle
        attr_reader :major #: GcCycle
        attr_reader :major_seconds #: Float
        # The actions that it had played when the watch began.
        attr_reader :from_age #: Integer
        # Whether the watch was long enough to call a collection that it did not see rare.
        attr_reader :watched_long #: bool

        # The actions in which it has each kind of collection that was seen.
        #: () -> Integer
        def period = [any.period, major.period].max

        # The actions after which its major collections stopped growing rarer. Zero if they never did grow rarer.
        #: () -> Integer
        def warmup = major.grown_at.zero? ? 0 : from_age + major.grown_at

        #: () -> bool
        def without_major? = watched_long && !major.seen?
      end
    end
  end
end
