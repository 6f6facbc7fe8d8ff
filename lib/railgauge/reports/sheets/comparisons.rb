# frozen_string_literal: true

module Railgauge
  module Reports
    module Sheets
      # A table of some of a workload's comparisons: the primary ones, the guards, then the rest.
      class Comparisons
        ROLES = %i[primary guard exploratory].freeze #: Array[Symbol]

        # @rbs @workload: Analysis::Summary
        # @rbs @ratings: Array[Ratings::Rating]
        # @rbs @baselines: Array[String]
        # @rbs @variants: Array[String]

        #: (Analysis::Summary, Array[Ratings::Rating]) -> void
        def initialize(workload, ratings)
          @workload = workload
          @ratings = ratings
          @baselines = ratings.map { |rating| rating.comparison.baseline }.uniq
          @variants = ratings.map { |rating| rating.comparison.variant }.uniq
        end

        #: () -> Sheet?
        def sheet
          return if @ratings.empty?

          in_order = ROLES.flat_map { |role| @ratings.select { |rating| rating.role == role } }
          body = in_order.map { |rating| row(rating) }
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

        #: (Ratings::Rating) -> Array[String]
        def row(rating)
          figures = Figures.new(rating.comparison)
          label = rating.label(per: @workload.unit)
          label += " (guard)" if rating.role == :guard
          cells = [label, *figures.values, figures.change, figures.interval, rating.word]
          @variants.one? ? cells : [name_of(rating.comparison), *cells]
        end

        #: (Comparison) -> String
        def name_of(comparison)
          @baselines.one? ? comparison.variant : "#{comparison.variant} against #{comparison.baseline}"
        end
      end
    end
  end
end
