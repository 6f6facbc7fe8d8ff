# frozen_string_literal: true

module Railgauge
  module Checks
    # The base of every check that a comparison is fair. A check overrides the moments that it cares about.
    class Check
      # @rbs @experiment: Experiment
      # @rbs @folder: String

      # The folder is scratch space, which need not exist yet.
      #: (Experiment, folder: String) -> void
      def initialize(experiment, folder:)
        @experiment = experiment
        @folder = folder
      end

      # For each variant, before anything is copied or installed. It raises InputError to refuse the experiment.
      #: (Workload, Rubies::Launch) -> void
      def before_boot(_workload, _launch) = nil

      # For a check that watches the programs from outside. The block runs the pilot.
      #: (Array[Staging::Slot]) { () -> Pilot } -> Pilot
      def around_pilot(_slots) = yield

      #: (Array[Staging::Slot], Pilot) { () -> Round } -> Round
      def around_round(_slots, _pilot) = yield

      #: (Array[Staging::Slot], Pilot) -> Array[Caveat]
      def after_pilot(_slots, _pilot) = []

      # Gives the round to store. It raises TrialFailure to void the round.
      #: (Array[Staging::Slot], Round) -> Round
      def after_round(_slots, round) = round
    end
  end
end
