# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The caveats of one workload that come from how old its processes got, and how long they were timed.
      class Caveats
        # @rbs @run: Run
        # @rbs @workload: Workload
        # @rbs @primary: Array[Comparison]

        #: (Run, Workload, primary: Array[Comparison]) -> void
        def initialize(run, workload, primary:)
          @run = run
          @workload = workload
          @primary = primary
        end

        #: () -> Array[Caveat]
        def all
          stakes = stakes_by_variant
          [
            *AgeCaveats.new(@run, @workload, stakes).all,
            *GcCaveats.new(@run, @workload, stakes).all,
            *HarnessCaveats.new(@run, @workload, stakes).all,
            *ThrottlingCaveats.new(@run, @workload, primary: @primary).all
          ]
        end

        private

        #: () -> Hash[String, Stake]
        def stakes_by_variant
          @primary.group_by(&:variant).transform_values { |comparisons| Stake.of(@run.experiment, comparisons) }.compact
        end
      end
    end
  end
end
