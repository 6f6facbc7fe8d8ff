# frozen_string_literal: true

module Railgauge
  module Reports
    # The overall verdicts of a report, as its JSON has them.
    module JsonVerdicts
      GUARD_FIGURES = %i[baseline_value variant_value ratio low high].freeze #: Array[Symbol]

      #: (Analysis::Findings) -> Array[_ToJson]
      def self.of(findings)
        best = findings.rankings.filter_map(&:best).map { |overall| [overall.workload, overall.variant] }
        findings.verdicts.map do |overall|
          break_even = findings.break_even_of(overall)
          {
            workload: overall.workload, baseline: overall.baseline, variant: overall.variant,
            verdict: overall.verdict,
            no_worse: (true if overall.no_worse?),
            reasons: overall.reasons,
            best: (true if best.include?([overall.workload, overall.variant])),
            break_even: break_even&.seconds, break_even_side: break_even&.side, break_even_verdict: break_even&.verdict,
            moves: (overall.moves if overall.moves.any?),
            guards: overall.guards.map { |reading| guard(reading) }
          }.compact
        end
      end

      #: (Analysis::Verdicts::GuardReading) -> _ToJson
      def self.guard(reading)
        guard = reading.guard
        subject = {metric: guard.metric.name, action: guard.action, margin: guard.margin, state: reading.state.to_s}
        subject.merge(reading.comparison.to_h.slice(*GUARD_FIGURES)).compact
      end

      private_class_method :guard
    end
  end
end
