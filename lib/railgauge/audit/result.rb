# frozen_string_literal: true

module Railgauge
  module Audit
    # What an audit has found and proven.
    class Result < Value
      attr_reader :diagnosis #: Diagnosis
      # One for each lead.
      attr_reader :outcomes #: Array[Outcome]
      # Nil with fewer than two fixes.
      attr_reader :together #: Outcome?

      # Those that grow with the data first, then those for the whole mix, and then by their gain.
      #: () -> Array[Outcome]
      def fixes
        outcomes.select(&:fix?).sort_by { |fix| [fix.lead&.grows ? 0 : 1, fix.mix ? 1 : 0, fix.comparison&.ratio.to_f] }
      end

      #: () -> Array[Outcome]
      def findings = outcomes.reject(&:fix?)

      #: () -> String
      def workload = diagnosis.profile.workload.name

      # The measurements that its claims rest on.
      #: () -> Array[Search::StepResult]
      def proofs = [*fixes, together].compact.filter_map(&:result)

      #: () -> Array[Caveat]
      def caveats = (diagnosis.profile.caveats + proofs.last(1).flat_map(&:caveats)).uniq(&:message)
    end
  end
end
