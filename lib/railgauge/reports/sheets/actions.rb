# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of each action's share of a workload, and its mean time under each variant.
      class Actions
        MOST_ROWS = 200 #: Integer

        # @rbs @workload: String
        # @rbs @actions: Array[Analysis::ActionFigures]
        # @rbs @variants: Array[String]

        #: (Analysis::Findings, String) -> void
        def initialize(findings, workload)
          @workload = workload
          @actions = findings.actions.select { |action| action.workload == workload }
          @variants = findings.run.experiment.variants.map(&:name)
        end

        # A single action would only repeat the figures of the mix.
        #: () -> Sheet?
        def sheet
          return if @actions.size < 2

          body = @actions.first(MOST_ROWS).map { |action| row(action) }
          Sheet.new(head: [@workload, "share", *@variants], body:)
        end

        private

        #: (Analysis::ActionFigures) -> Array[String]
        def row(action)
          times = action.descriptions.select { |description| description.metric == "time" }
          means = times.to_h { |time| [time.variant, Figures.value("time", time.mean)] }
          [action.action, Numbers.whole_percent(action.share), *@variants.map { |variant| means.fetch(variant, "") }]
        end
      end
    end
  end
end
