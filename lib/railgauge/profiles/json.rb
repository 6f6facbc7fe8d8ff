# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation for programs. A cost that was not measured is absent.
    module Json
      #: (Profile) -> String
      def self.profile(profile)
        unsampled = (profile.calls.keys - profile.ledger.entries.keys).map { |name| Ledger::Entry.new(Routine.new(name), {}, {}, {}, {}, {}) }
        entries = (profile.ledger.entries.values + unsampled).sort_by { |entry| [*%i[wall_s bytes].map { |cost| -entry.self.fetch(cost, 0.0) }, entry.routine.name] }
        report = {
          totals: profile.totals, methods: entries.map { |entry| entry(profile, entry, profile.costs) }, count: profile.count, slowdowns: profile.slowdowns,
          **{gc_headroom: profile.headroom&.to_h&.slice(:ratio, :low, :high, :rounds)}.compact,
          findings: profile.findings.map { |finding| finding.to_h.merge(file: profile.absolute(finding.file)).compact }, caveats: caveats(profile.caveats)
        }
        Reports::Json.text(head(profile).merge(report))
      end

      #: (Explanation) -> String
      def self.explanation(explanation)
        variant = explanation.variant
        report = {
          baseline: explanation.baseline.variant, rounds: explanation.rounds, totals: explanation.totals,
          methods: explanation.changes.map { |entry| entry(variant, entry, explanation.costs) }, caveats: caveats(explanation.baseline.caveats + variant.caveats)
        }
        Reports::Json.text(head(variant).merge(report))
      end

      #: (Profile) -> Hash[Symbol, untyped]
      def self.head(profile) = {format: Reports::Json::FORMAT, workload: profile.workload.name, variant: profile.variant, unit: profile.unit}

      #: (Profile, untyped, Array[Symbol]) -> Hash[Symbol, untyped]
      def self.entry(profile, entry, costs)
        routine = entry.routine
        parts = [:self, :total, *(routine.own ? [:app] : [])].to_h { |part| [part, profile.filled(entry[part]).slice(*costs)] }
        {name: routine.name, file: profile.absolute(routine.file), line: routine.line}.merge(parts, {calls: profile.calls[routine.name]}.compact)
      end

      #: (Array[Caveat]) -> Array[Hash[Symbol, untyped]]
      def self.caveats(caveats) = caveats.map { |caveat| caveat.to_h.slice(:code, :message) }.uniq
      private_class_method :head, :entry, :caveats
    end
  end
end
