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

      # Those of the profile, and of the last measurement that a claim rests on.
      #: () -> Array[Caveat]
      def caveats
        proof = together&.result || fixes.last&.result
        (diagnosis.profile.caveats + proof&.caveats.to_a).uniq(&:message)
      end
    end
  end
end
