# frozen_string_literal: true

module Railgauge
  module Analysis
    # All the caveats of a run, in the order that reports give them: those of the whole run, then each workload's.
    module RunCaveats
      #: (Run) -> Array[Caveat]
      def self.of(run)
        [
          *run.plan.caveats,
          *run.damaged.map { |file| damaged_file(file) },
          *ShardCaveats.new(run).all,
          *HostCaveats.new(run).all,
          *run.experiment.workloads.flat_map { |workload| WorkloadCaveats.new(run, workload).all }
        ]
      end

      #: (String) -> Caveat
      def self.damaged_file(file)
        message = "#{file} is damaged, and was left out. Delete it, and resuming measures it again."
        Caveat.new(code: "damaged_file", message:)
      end

      private_class_method :damaged_file
    end
  end
end
