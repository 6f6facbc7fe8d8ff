# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says that a variant's changed code never ran, which comes before all that was measured of it.
      module UnrunSentence
        MOST_NAMED_WORKLOADS = 5 #: Integer

        # One for each variant.
        #: (Analysis::Findings) -> Array[String]
        def self.all(findings)
          by_variant = findings.unrun_changes.group_by(&:variant)
          by_variant.values.map { |caveats| Text.safe(caveats.one? ? caveats.fetch(0).message : of_several(caveats)) }
        end

        #: (Array[Caveat]) -> String
        def self.of_several(caveats)
          named = caveats.filter_map(&:workload).first(MOST_NAMED_WORKLOADS).join(", ")
          named += " and #{caveats.size - MOST_NAMED_WORKLOADS} more" if caveats.size > MOST_NAMED_WORKLOADS
          "None of the changed code of #{caveats.fetch(0).variant} ran in #{caveats.size} workloads (#{named}), " \
            "so their results say nothing about that change."
        end
        private_class_method :of_several
      end
    end
  end
end
