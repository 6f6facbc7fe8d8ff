# frozen_string_literal: true

module Railgauge
  module Reports
    module Comments
      # The methods behind a loss.
      class Methods < Part
        WIDEST_METHOD = 50 #: Integer

        # @rbs @blame: Blame?

        #: (Analysis::Findings, Blame?) -> void
        def initialize(findings, blame)
          super(findings)
          @blame = blame
        end

        #: (Integer) -> Array[String]
        def blocks(most)
          blame = @blame
          return [] unless blame && loss?(blame)

          titled_list(heading(blame), blame.culprits, most) { |culprit| item(culprit) }
        end

        private

        # A report may have another baseline or margin than the run that was explained.
        #: (Blame) -> bool
        def loss?(blame)
          overall = findings.verdict_of(blame.workload, blame.variant)
          !overall.nil? && overall.loss? && overall.baseline == blame.baseline
        end

        #: (Blame) -> String
        def heading(blame)
          pair = " of #{name_as_code(blame.variant)} on #{name_as_code(blame.workload)}" unless findings.verdicts.one?
          "Methods behind the loss#{pair}, for each #{findings.run.experiment.workload(blame.workload)&.unit}"
        end

        #: (Blame::Culprit) -> String
        def item(culprit)
          place = culprit.place
          source = " at #{name_as_code(place, WIDEST_METHOD)}" if place
          "#{name_as_code(culprit.name, WIDEST_METHOD)}#{source}: #{MarkdownSyntax.text(culprit.cost)}"
        end
      end
    end
  end
end
