# frozen_string_literal: true

module Railgauge
  module Checks
    # Runs every check at each of the three moments, in the order of its table.
    class Schedule
      TABLE = [Preflight, SetupCaveats, PairCaveats].freeze #: Array[singleton(Check)]

      # @rbs @checks: Array[Check]

      #: (Experiment, folder: String, ?table: Array[singleton(Check)]) -> void
      def initialize(experiment, folder:, table: TABLE)
        @checks = table.map { |check| check.new(experiment, folder:) }
      end

      #: (Workload, Rubies::Launch) -> void
      def before_boot(workload, launch) = @checks.each { |check| check.before_boot(workload, launch) }

      #: (Array[Staging::Slot], Pilot) -> Array[Caveat]
      def after_pilot(slots, pilot) = @checks.flat_map { |check| check.after_pilot(slots, pilot) }

      #: (Array[Staging::Slot], Round) -> Round
      def after_round(slots, round) = @checks.reduce(round) { |checked, check| check.after_round(slots, checked) }
    end
  end
end
