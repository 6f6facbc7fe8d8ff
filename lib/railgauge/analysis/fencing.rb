# frozen_string_literal: true

module Railgauge
  module Analysis
    # Which guard held one workload's programs, and what it refused them while they went on.
    class Fencing < Value
      # The values of Fence::Guard, from the weakest.
      GUARDS = %w[none probe kernel].freeze #: Array[String]

      # One target, however often and to whomever it was refused.
      class Refused < Value
        # The first that was stored, or the first that knows the app's line.
        attr_reader :refusal #: Refusal
        attr_reader :variants #: Array[String]
        # Whether some variant did not try it.
        attr_reader :partial #: bool

        # One that names no variant comes from the set-up, which all of them share.
        #: (Array[Refusal], among: Array[String]) -> Refused
        def self.of(refusals, among:)
          named = among & refusals.filter_map(&:variant)
          variants = (named.any? && refusals.all?(&:variant)) ? named : among
          new(refusal: refusals.find(&:line) || refusals.fetch(0), variants:, partial: variants != among)
        end

        # The entry of `allow` that lets it through. Nil for a lookup, which is refused before it names its host.
        #: () -> String?
        def allow
          return if refusal.name_lookup?
          return refusal.address if refusal.call?

          refusal.target.match?(%r{\A/|\A[^@\s]+:\d+\z}) ? refusal.target : Workload::ALLOW_ALL
        end
      end

      attr_reader :workload #: String
      # From the weakest. Hosts may differ, and a run that was imported or stored without a fence has none.
      attr_reader :guards #: Array[String]
      attr_reader :refused #: Array[Refused]

      #: (Run, String) -> Fencing
      def self.of_run(run, workload)
        records = [*run.pilot_of(workload), *run.rounds_of(workload)] #: Array[Pilot | Round]
        variants = run.experiment.variants.map(&:name)
        of(workload, guards: records.filter_map(&:guard), refusals: records.flat_map(&:refusals), variants:)
      end

      #: (String, guards: Array[String], refusals: Array[Refusal], variants: Array[String]) -> Fencing
      def self.of(workload, guards:, refusals:, variants:)
        refused = refusals.group_by(&:target).values.map { |same| Refused.of(same, among: variants) }
        new(workload:, guards: GUARDS & guards, refused:)
      end

      # The weakest, which is all that can be promised of the whole run.
      #: () -> String?
      def guard = guards.first
    end
  end
end
