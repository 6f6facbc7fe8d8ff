# frozen_string_literal: true

module Railgauge
  module Checks
    # Runs every check at each of its moments, in the order of its table.
    class Schedule
      TABLE = [
        VariableValues, UnreadPrimary, DatabaseLatency, Preflight, SetupCaveats, PairCaveats, ChangeNotRun, SummedPages
      ].freeze #: Array[singleton(Check)]

      # @rbs @checks: Array[Check]

      # Raises the InputError with which a run would refuse this variant before it boots.
      #: (Workload, Variant) -> void
      def self.try(workload, variant)
        System::Scratch.open do |folder|
          ruby = Rubies::Interpreter.for(variant)
          launch = Rubies::Launch.new(variant, ruby, folder: workload.root, env: workload.env)
          experiment = Experiment.new(name: workload.name, workloads: [workload], variants: [variant])
          new(experiment, folder:).before_boot(workload, launch)
        end
      end

      #: (Experiment, folder: String, ?table: Array[singleton(Check)]) -> void
      def initialize(experiment, folder:, table: TABLE)
        @checks = table.map { |check| check.new(experiment, folder:) }
      end

      #: (Workload, Rubies::Launch) -> void
      def before_boot(workload, launch) = @checks.each { |check| check.before_boot(workload, launch) }

      #: (Array[Staging::Slot], ?Array[Check]) { () -> Pilot } -> Pilot
      def around_pilot(slots, checks = @checks, &block)
        return yield if checks.empty?

        checks.fetch(0).around_pilot(slots) { around_pilot(slots, checks.drop(1), &block) }
      end

      #: (Array[Staging::Slot], Pilot, ?Array[Check]) { () -> Round } -> Round
      def around_round(slots, pilot, checks = @checks, &block)
        return yield if checks.empty?

        checks.fetch(0).around_round(slots, pilot) { around_round(slots, pilot, checks.drop(1), &block) }
      end

      #: (Array[Staging::Slot], Pilot) -> Array[Caveat]
      def after_pilot(slots, pilot) = @checks.flat_map { |check| check.after_pilot(slots, pilot) }

      #: (Array[Staging::Slot], Round) -> Round
      def after_round(slots, round) = @checks.reduce(round) { |checked, check| check.after_round(slots, checked) }
    end
  end
end
