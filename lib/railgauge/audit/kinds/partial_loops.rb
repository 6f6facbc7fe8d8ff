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
            lead = lead_for(finding)
            costs = around[[finding.file, finding.line]]
            costs ? lead.with(seconds: Evidence.seconds_in(costs)) : lead
          end
        end

        private

        #: (Profiles::Finding) -> Lead
        def lead_for(finding)
          source = @evidence.sources[finding.file]
          edit = Patches::Collection.new(source, finding.line).edit if source&.template?
          rendered = @evidence.survey.partials.select { |own| own.file == finding.file && own.line == finding.line }
          lead = @evidence.lead_from(finding).with(**@evidence.cost_of(rendered))
          edit ? lead.with(edits: [edit]) : lead.with(obstacle: OBSTACLE)
        end
      end
    end
  end
end
