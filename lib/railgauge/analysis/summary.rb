# frozen_string_literal: true

module Railgauge
  module Analysis
    # How one workload was measured, and how far that has got.
    class Summary < Value
      attr_reader :name #: String
      attr_reader :kind #: String
      attr_reader :mode #: String
      # What its figures are for each one of.
      attr_reader :unit #: String
      # What else is fixed for all variants, as far as the mode has it: `users`, `rate`, `keep_alive` and `bootsnap`.
      attr_reader :settings #: Hash[Symbol, untyped]
      # Nil until the pilot has settled it, unless the experiment gave one.
      attr_reader :schedule #: String?
      attr_reader :complete #: bool
      attr_reader :rounds #: Integer
      attr_reader :voided #: Integer
      # Of the pilot and the finished rounds.
      attr_reader :seconds #: Float
      attr_reader :pilot #: Pilot?

      #: (Run, Workload) -> Summary
      def self.of(run, workload)
        name = workload.name
        pilot = run.pilot_of(name)
        rounds = run.rounds_of(name)
        new(
          name:, kind: workload.kind, unit: workload.unit, mode: workload.mode, schedule: pilot&.schedule || workload.schedule, pilot:, settings: settings(workload),
          complete: Stopping.new(run).done?(name), rounds: rounds.size, voided: run.voids_of(name).size,
          seconds: rounds.sum(0.0, &:seconds) + (pilot&.seconds || 0.0)
        )
      end

      #: (Workload) -> Hash[Symbol, untyped]
      def self.settings(workload)
        return {} if !workload.kind_traits.serves_http || workload.root.empty?

        (workload.mode == "startup") ? {bootsnap: workload.bootsnap || "warm"} : workload.to_h.slice(:users, :rate, :keep_alive).compact
      end
      private_class_method :settings

      #: () -> WorkloadKind
      def kind_traits = WorkloadKind::TABLE.fetch(kind)

      #: () -> Mode
      def mode_traits = Mode::TABLE.fetch(mode)
    end
  end
end
