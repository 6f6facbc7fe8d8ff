# frozen_string_literal: true

module Railgauge
  module Analysis
    module Settling
      # The caveats of a workload that was cut short while its rounds went on for the sake of a doubt.
      module Caveats
        #: (Run, String) -> Array[Caveat]
        def self.of(run, workload)
          count = run.last_look_of(workload)
          return [] if count.zero? || !run.plan.every_round? || Stopping.new(run).done?(workload)

          Look.new(run, workload, count:).doubts.map do |variant, doubt|
            clause = "#{count} rounds are too few to rule out #{doubt}"
            message = "For #{variant} on #{workload}, #{clause}. Resume the run."
            Caveat.new(code: "few_rounds", message:, workload:, variant:, undermines: true, clause:)
          end
        end
      end
    end
  end
end
