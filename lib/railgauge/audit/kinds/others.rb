# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # The findings of a profile that no other kind takes up, such as exceptions in a loop.
      class Others
        TAKEN = [RepeatedQueries::CODE, PartialLoops::CODE].freeze #: Array[String]

        # @rbs @evidence: Evidence

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
        end

        #: () -> Array[Lead]
        def leads
          others = @evidence.findings.reject { |finding| TAKEN.include?(finding.code) }
          others.map { |finding| @evidence.lead_from(finding) }
        end
      end
    end
  end
end
