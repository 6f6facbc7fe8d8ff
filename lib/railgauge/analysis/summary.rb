# frozen_string_literal: true

module Railgauge
  module Analysis
    # How one workload was measured, and how far that has got.
    class Summary < Value
      # @rbs!
      #   type settings = {?users: Integer, ?rate: Float, ?p99: Float, ?keep_alive: bool, ?bootsnap: String}

      attr_reader :name #: String
      attr_reader :kind #: String
      attr_reader :mode #: String
      # What its figures are for each one of.
      attr_reader :unit #: String
      # What else is fixed for all variants, as far as the mode has it.
      attr_reader :settings #: settings
      # Nil until the pilot has settled it, unless the experiment gave one.
      attr_reader :schedule #: String?
      attr_reader :complete #: bool
      attr_reader :rounds #: Integer
      attr_reader :voided #: Integer
      # Of the pilot and the finished rounds.
      attr_reader :seconds #: Float
      attr_reader :pilot #: Pilot?
      attr_reader :fencing #: Fencing

      #: (Run, Workload) -> Summary
      def self.of(run, workload)
        name = workload.name
        pilot = run.pilot_of(name)
        rounds = run.rounds_of(name)
        seconds = rounds.sum(0.0, &:seconds) + (pilot&.seconds || 0.0)
        new(
          name:, kind: workload.kind, mode: workload.mode, unit: workload.unit, settings: settings_of(workload),
          schedule: pilot&.schedule || workload.schedule, complete: Stopping.new(run).done?(name),
          rounds: rounds.size, voided: run.voids_of(name).size, seconds:, pilot:, fencing: Fencing.of_run(run, name)
        )
      end

      # An imported workload has no root, and its settings are not known.
      #: (Workload) -> settings
      def self.settings_of(workload)
        return {} if !workload.kind_traits.serves_http || workload.root.empty?
        return {bootsnap: workload.bootsnap || "warm"} if workload.mode_traits.times_boot

        p99 = workload.p99_seconds
        return {users: workload.users, p99:, keep_alive: workload.keep_alive} if p99

        rate = workload.rate
        return {users: workload.users, keep_alive: workload.keep_alive} unless rate

        {users: workload.users, rate:, keep_alive: workload.keep_alive}
      end

      private_class_method :settings_of

      #: () -> WorkloadKind
      def kind_traits = WorkloadKind::TABLE.fetch(kind)

      #: () -> Mode
      def mode_traits = Mode::TABLE.fetch(mode)
    end
  end
end
