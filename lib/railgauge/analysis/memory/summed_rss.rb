# frozen_string_literal: true

module Railgauge
  module Analysis
    module Memory
      # The caveat of a stored run whose primary metric adds up the RSS of several processes, and so is not compared.
      class SummedRss
        # @rbs @run: Run
        # @rbs @workload: Workload

        #: (Run, Workload) -> void
        def initialize(run, workload)
          @run = run
          @workload = workload
        end

        #: () -> Array[Caveat]
        def caveats
          metric = @run.experiment.primary_of(@workload.name).find { |name| Metric::TABLE[name]&.sums_rss }
          return [] unless metric

          trials = @run.rounds_of(@workload.name).flat_map(&:trials)
          trials.select(&:several_processes?).map(&:variant).uniq.map { |variant| caveat(metric, variant) }
        end

        private

        #: (String, String) -> Caveat
        def caveat(metric, variant)
          clause = "#{metric} counts the pages that the processes of #{variant} share many times"
          message = "On #{@workload.name}, #{clause}. Go by `pss`, and make that the primary metric."
          Caveat.new(code: "summed_rss", message:, workload: @workload.name, variant:, undermines: true, clause:)
        end
      end
    end
  end
end
