# frozen_string_literal: true

module Railgauge
  module Analysis
    module HiddenWork
      # The caveats of a variant that is level or ahead only because more of its work falls outside its timed actions.
      class MovedWork
        # For each action. Variants that do the same differ by less.
        LEAST_SECONDS = 0.0001 #: Float
        # The work is read as CPU time, and the gain as wall time, which a busy machine stretches.
        LEAST_SHARE_OF_GAIN = 0.25 #: Float

        # @rbs @rivals: Rivals

        #: (Rivals) -> void
        def initialize(rivals)
          @rivals = rivals
        end

        # Users do get their replies sooner, so the verdict on `time` stands. A server under steady load has no pause in
        # which to catch up, so that on `throughput` does not.
        #: () -> Caveat?
        def deferred
          return unless decisive?("deferred_seconds") && @rivals.ahead?

          workload = @rivals.workload
          flat_out = workload.concurrent? && !workload.rate
          advice = flat_out ? "`schedule: isolated` leaves it no pauses." : "Judge by `cpu_time` if capacity matters."
          message = "#{name} is ahead of #{@rivals.rival} on #{workload.name} by moving work after its #{replies}, " \
            "worth #{percent("deferred_seconds")}% of the time of #{@rivals.rival}. #{advice}"
          clause = "#{extent} is work that #{@rivals.subject} does after its #{replies}"
          @rivals.caveat("deferred_work", message, undermines: flat_out, clause:)
        end

        # That work is missing from its own time, and may be part of its rival's.
        #: () -> Caveat?
        def intruding
          return if @rivals.isolated? || !decisive?("intruding_seconds") || @rivals.behind?

          message = "#{name} works during the turns of others on #{@rivals.workload.name}, " \
            "for #{percent("intruding_seconds")}% of the time of #{@rivals.rival}, which that may slow. " \
            "Measure with `schedule: isolated`."
          clause = "#{@rivals.subject} works in the background during the turns of #{@rivals.rival}"
          @rivals.caveat("intruding_work", message, undermines: true, clause:)
        end

        private

        #: () -> String
        def name = @rivals.name

        #: () -> String
        def replies = @rivals.workload.kind_traits.serves_http ? "replies" : "iterations"

        #: (String) -> bool
        def decisive?(diagnostic)
          seconds = @rivals.excess(diagnostic)
          return false if seconds <= @rivals.samples * LEAST_SECONDS || seconds < @rivals.own(diagnostic) / 3

          explains_gain = seconds >= @rivals.saved_seconds * LEAST_SHARE_OF_GAIN
          @rivals.rival_seconds.positive? && @rivals.beyond_margin?(seconds) && explains_gain
        end

        #: (String) -> Integer
        def percent(diagnostic) = (100 * @rivals.excess(diagnostic) / @rivals.rival_seconds).round

        #: () -> String
        def extent
          whole = @rivals.excess("deferred_seconds") >= @rivals.saved_seconds * 0.9
          whole ? "all of the gain" : "much of the gain"
        end
      end
    end
  end
end
