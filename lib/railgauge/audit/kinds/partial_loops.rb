# frozen_string_literal: true

module Railgauge
  module Audit
    module Kinds
      # Finds partials that are rendered in a loop, and makes collections of those that it can.
      class PartialLoops
        CODE = "partial_in_loop" #: String
        OBSTACLE = "it is not an `each` in ERB around a lone `render`, whose other locals stay the same" #: String

        # @rbs @evidence: Evidence

        #: (Evidence) -> void
        def initialize(evidence)
          @evidence = evidence
        end

        # A collection saves only what Rails does around each partial, and none of the partial's own work.
        #: () -> Array[Lead]
        def leads
          around = @evidence.costs_by_nearest_line
          @evidence.findings_of(CODE).uniq { |finding| [finding.file, finding.line] }.map do |finding|
            source = @evidence.sources[finding.file]
            edit = Patches::Collection.new(source, finding.line).edit if source&.template?
            lead = @evidence.lead_from(finding).with(edits: [edit].compact, obstacle: (OBSTACLE unless edit))
            costs = around[[finding.file, finding.line]]
            costs ? lead.with(seconds: Evidence.seconds_in(costs)) : lead
          end
        end
      end
    end
  end
end
