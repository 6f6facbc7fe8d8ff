# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The caveats of one workload that come from how old its processes got, and how long they were timed.
      class Caveats
        # @rbs @run: Run
        # @rbs @workload: Workload

        #: (Run, Workload) -> void
        def initialize(run, workload)
          @run = run
          @workload = workload
        end

        #: () -> Array[Caveat]
        def all
          stakes = stakes_by_variant
          [
            *AgeCaveats.new(@run, @workload, stakes).all,
            *GcCaveats.new(@run, @workload, stakes).all,
            *HarnessCaveats.new(@run, @workload, stakes).all,
            *ThrottlingCaveats.new(@run, @workload).all
          ]
        end

        private

        #: () -> Hash[String, Stake]
        def stakes_by_variant
          primary = Comparisons.new(@run, @workload.name).primary.group_by(&:variant)
          primary.transform_values { |comparisons| Stake.of(@run.experiment, comparisons) }.compact
        end
      end
    end
  end
end
