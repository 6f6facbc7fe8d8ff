# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation for programs. A cost that was not measured is absent.
    module Json
      # @rbs!
      #   type fields = Hash[Symbol, String | Integer | Float | Costs::t | nil]

      #: (Profile) -> String
      def self.profile(profile)
        body = {
          totals: profile.totals,
          methods: costliest_first(profile).map { |entry| method_fields(entry, profile, profile.costs) },
          count: profile.count,
          slowdowns: profile.slowdowns,
          gc_headroom: headroom_fields(profile.headroom),
          findings: profile.findings.map { |finding| finding_fields(finding, profile) },
          holders: profile.holders&.map(&:to_h),
          gems: profile.loading&.gems&.map { |part| part_fields(part, profile) },
          initializers: profile.loading&.initializers&.map { |part| part_fields(part, profile) },
          caveats: caveat_list(profile.caveats),
          guard: profile.fencing&.guard,
          refusals: Reports::JsonRefusal.all(profile.fencing)
        }
        Reports::Json.text(head(profile).merge(body.compact))
      end

      #: (Explanation) -> String
      def self.explanation(explanation)
        variant = explanation.variant
        body = {
          baseline: explanation.baseline.variant,
          rounds: explanation.rounds,
          totals: explanation.totals,
          methods: explanation.changes.map { |entry| method_fields(entry, variant, explanation.costs) },
          **{functions: explanation.native&.to_a&.map(&:to_h)}.compact,
          caveats: caveat_list(explanation.caveats),
          guard: variant.fencing&.guard,
          refusals: Reports::JsonRefusal.all(variant.fencing)
        }
        Reports::Json.text(head(variant).merge(body))
      end

      #: (Profile) -> fields
      def self.head(profile)
        {format: Reports::Json::FORMAT, workload: profile.workload.name, variant: profile.variant, unit: profile.unit}
      end

      # A routine whose calls were counted is listed even if no sample fell in it.
      #: (Profile) -> Array[LedgerEntry]
      def self.costliest_first(profile)
        sampled = profile.ledger.entries
        unsampled = (profile.calls.keys - sampled.keys).map { |name| LedgerEntry.new(Routine.new(name)) }
        (sampled.values + unsampled).sort_by do |entry|
          [-entry.amount(:self, :wall_s), -entry.amount(:self, :bytes), entry.name]
        end
      end

      #: (LedgerEntry, Profile, Array[Symbol]) -> fields
      def self.method_fields(entry, profile, costs)
        routine = entry.routine
        fields = {name: routine.name, file: profile.absolute(routine.file), line: routine.line} #: fields
        fields[:self] = profile.filled(entry.self_costs).slice(*costs)
        fields[:total] = profile.filled(entry.total).slice(*costs)
        fields[:app] = profile.filled(entry.app_costs).slice(*costs) if routine.own
        fields[:calls] = profile.calls[routine.name] if profile.calls.key?(routine.name)
        fields
      end

      #: (Comparison?) -> fields?
      def self.headroom_fields(headroom) = headroom&.to_h&.slice(:ratio, :low, :high, :rounds)

      #: (Finding, Profile) -> fields
      def self.finding_fields(finding, profile) = finding.with(file: profile.absolute(finding.file)).to_h.compact

      #: (Recorded::BootPart, Profile) -> fields
      def self.part_fields(part, profile) = part.with(file: profile.absolute(part.file)).to_h.compact

      #: (Array[Caveat]) -> Array[fields]
      def self.caveat_list(caveats) = caveats.map { |caveat| {code: caveat.code, message: caveat.message} }.uniq

      private_class_method :head, :costliest_first, :method_fields, :headroom_fields, :finding_fields, :part_fields,
        :caveat_list
    end
  end
end
