# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of each variant's mean of some of a workload's metrics, or of all.
      class Means
        # @rbs @workload: Analysis::Summary
        # @rbs @descriptions: Array[Analysis::Description]

        #: (Analysis::Findings, Analysis::Summary, ?only: Array[String]?) -> void
        def initialize(findings, workload, only: nil)
          @workload = workload
          variants = findings.run.experiment.variants.map(&:name)
          all = findings.descriptions_on(workload.name)
          @descriptions = all.reject { |description| findings.unused?(workload.name, description.metric, variants) }
          @descriptions.select! { |description| only.include?(description.metric) } if only
        end

        #: () -> Sheet?
        def sheet
          return if @descriptions.empty?

          variants = @descriptions.map(&:variant).uniq
          body = @descriptions.group_by(&:metric).map do |metric, descriptions|
            means = descriptions.to_h { |description| [description.variant, Figures.value(metric, description.mean)] }
            [Figures.label(metric, per: @workload.unit), *variants.map { |variant| means.fetch(variant, "") }]
          end
          Sheet.new(head: [@workload.name, *variants], body:)
        end
      end
    end
  end
end
