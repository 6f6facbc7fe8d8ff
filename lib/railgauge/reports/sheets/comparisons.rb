# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of some of a workload's comparisons, with the primary ones first.
      class Comparisons
        # @rbs @workload: Analysis::Summary
        # @rbs @comparisons: Array[Comparison]
        # @rbs @baselines: Array[String]
        # @rbs @variants: Array[String]

        #: (Analysis::Summary, Array[Comparison]) -> void
        def initialize(workload, comparisons)
          @workload = workload
          @comparisons = comparisons
          @baselines = comparisons.map(&:baseline).uniq
          @variants = comparisons.map(&:variant).uniq
        end

        #: () -> Sheet?
        def sheet
          return if @comparisons.empty?

          primary, exploratory = @comparisons.partition(&:primary)
          body = (primary + exploratory).map { |comparison| row(comparison) }
          Sheet.new(head:, body:, word_columns: @variants.one? ? [] : [1], verdict_column: head.size - 1)
        end

        private

        #: () -> Array[String]
        def head
          baseline = heading("baseline", @baselines)
          variant = heading("variant", @variants)
          cells = ["metric", baseline, variant, "change", "interval", "verdict"]
          @variants.one? ? cells : ["name", *cells]
        end

        #: (String, Array[String]) -> String
        def heading(role, names) = names.one? ? "#{role}: #{names.first}" : role

        #: (Comparison) -> Array[String]
        def row(comparison)
          figures = Figures.new(comparison, per: @workload.unit)
          cells = [figures.label, *figures.values, figures.change, figures.interval, comparison.verdict]
          @variants.one? ? cells : [name_of(comparison), *cells]
        end

        #: (Comparison) -> String
        def name_of(comparison)
          @baselines.one? ? comparison.variant : "#{comparison.variant} against #{comparison.baseline}"
        end
      end
    end
  end
end
