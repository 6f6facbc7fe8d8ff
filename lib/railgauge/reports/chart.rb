# frozen_string_literal: true

module Railgauge
  module Reports
    # One chart as data, which page/report.js draws for the page and Svg for a file.
    class Chart < Value
      defaults x: "", y: "", log: false, margin: nil

      # And the fields of its rows:
      # "forest" has label, variant, change, low, high, verdict and text; "leads" is the same, grouped by label;
      # "lines" and "rounds" have variant, x, y and perhaps a part; "bars" has variant, label and y; "dots" has variant and x;
      # "history" has variant, when, change, low, high, verdict and run.
      attr_reader :type #: String
      attr_reader :title #: String
      # The axes' titles, with their units.
      attr_reader :x #: String
      attr_reader :y #: String
      # Whether x is logarithmic.
      attr_reader :log #: bool
      # Of changes, in percent.
      attr_reader :margin #: Array[Float]?
      attr_reader :rows #: Array[Array[untyped]]

      # More digits would only make the page larger.
      #: (Float | Integer) -> Float
      def self.short(value) = format("%.4g", value).to_f

      # At most that many, evenly picked, with the first and the last.
      #: [T] (Array[T], Integer) -> Array[T]
      def self.thinned(items, most) = (items.size <= most) ? items : Array.new(most) { |index| items.fetch(index * (items.size - 1) / (most - 1)) }
    end
  end
end
