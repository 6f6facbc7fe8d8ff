# frozen_string_literal: true

module Railgauge
  module Reports
    # The last cells of a row in both CSV formats: whether a variant did its baseline's work, and what differs.
    class WorkCells
      COLUMNS = %i[work differences].freeze #: Array[Symbol]

      # @rbs @run: Run
      # @rbs @cells: Hash[[String, String], Array[String?]]

      #: (Run) -> void
      def initialize(run)
        @run = run
        @cells = {}
      end

      # Empty for a baseline.
      #: (String, String) -> Array[String?]
      def of(workload, variant) = @cells[[workload, variant]] ||= cells(workload, variant)

      private

      #: (String, String) -> Array[String?]
      def cells(workload, variant)
        return [nil, nil] if @run.experiment.baseline_of(variant) == variant

        differences = @run.differences_of(workload)
        return ["not checked", nil] unless differences

        own = differences.select { |difference| difference.variant == variant }
        list = Prose::DifferenceList.all(@run, own).first
        list ? ["different", list.to_line] : ["same", nil]
      end
    end
  end
end
