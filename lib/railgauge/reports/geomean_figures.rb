# frozen_string_literal: true

module Railgauge
  module Reports
    # The numbers of one geometric mean as text, in the forms that Figures gives for a comparison.
    class GeomeanFigures
      # @rbs @geomean: Analysis::Geomean

      #: (Analysis::Geomean) -> void
      def initialize(geomean)
        @geomean = geomean
      end

      #: () -> String
      def change = "#{Numbers.change(@geomean.ratio)}%"

      #: () -> String
      def interval = Figures.bracketed(ends)

      #: () -> String
      def change_with_interval = "#{change} #{interval}".strip

      #: () -> String?
      def range
        "#{ends.join(" to ")}%" if ends.any?
      end

      private

      #: () -> Array[String]
      def ends = [@geomean.low, @geomean.high].compact.map { |ratio| Numbers.change(ratio) }
    end
  end
end
