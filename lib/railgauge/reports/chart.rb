# frozen_string_literal: true

module Railgauge
  module Reports
    # One chart as data, which page/report_charts.js draws for the page, and Svg for a file beside Markdown.
    # @rbs generic out Row < Charts::Row
    class Chart < Value
      defaults x: "", y: "", log: false, dashed: false, margin: nil

      # How it is drawn, which also settles the class of its rows:
      #   "forest"   Charts::Interval, a line each
      #   "leads"    Charts::Interval, grouped by label
      #   "lines"    Charts::Point
      #   "rounds"   Charts::Point, over the margin
      #   "capacity" Charts::Point, under a limit at the upper edge of the margin
      #   "bars"     Charts::Bar
      #   "stacks"   Charts::Segment
      #   "dots"     Charts::Dot
      #   "history"  Charts::DatedInterval
      attr_reader :type #: String
      attr_reader :title #: String
      # The axes' titles, with their units.
      attr_reader :x #: String
      attr_reader :y #: String
      # Whether x is logarithmic.
      attr_reader :log #: bool
      # Whether the parts of a variant's curves get a pattern of dashes each, and a key.
      attr_reader :dashed #: bool
      # The two edges of the band in which a change counts as none, in percent.
      attr_reader :margin #: Array[Float]?
      attr_reader :rows #: Array[Row]

      # More digits would only make the page larger.
      #: (Float | Integer) -> Float
      def self.short(value) = format("%.4g", value).to_f

      # At most that many, evenly picked, with the first and the last.
      #: [T] (Array[T], Integer) -> Array[T]
      def self.thinned(items, most)
        return items if items.size <= most

        Array.new(most) { |index| items.fetch(index * (items.size - 1) / (most - 1)) }
      end
    end
  end
end
