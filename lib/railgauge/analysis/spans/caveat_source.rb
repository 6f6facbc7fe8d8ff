# frozen_string_literal: true

module Railgauge
  module Analysis
    module Spans
      # The base of those that weigh one workload's timed spans against what is at stake for each variant.
      class CaveatSource
        # @rbs @experiment: Experiment
        # @rbs @workload: Workload
        # @rbs @stakes: Hash[String, Stake]
        # @rbs @pilot: Pilot?
        # @rbs @rounds: Array[Round]
        # @rbs @imported: bool

        # The stakes are by variant.
        #: (Run, Workload, Hash[String, Stake]) -> void
        def initialize(run, workload, stakes)
          @experiment = run.experiment
          @workload = workload
          @stakes = stakes
          @pilot = run.pilot_of(workload.name)
          @rounds = run.rounds_of(workload.name)
          @imported = !run.plan.imported_from.nil?
        end
      end
    end
  end
end
