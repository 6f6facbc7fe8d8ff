# frozen_string_literal: true

require "cgi/escape"

module Railgauge
  module Reports
    # Draws a forest plot or curves as a picture for Markdown, where no script can run. It has its own white ground, for any theme.
    class Svg
      WIDTH = 720 #: Integer
      LEFT = 60 #: Integer
      RIGHT = 700 #: Integer
      TOP = 40 #: Integer
      ROW = 38 #: Integer
      PLOT = 220 #: Integer
      # Okabe and Ito's, which readers with any common colour blindness tell apart.
      COLOURS = %w[#595959 #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #b8a900].freeze #: Array[String]
      VERDICTS = {"better" => "#0072b2", "worse" => "#d55e00", "equivalent" => "#009e73", "inconclusive" => "#767676"}.freeze #: Hash[String, String]

      # @rbs @chart: Chart

      #: (Chart) -> void
      def initialize(chart)
        @chart = chart
      end

      #: () -> String
      def to_s
        shapes, bottom = (@chart.type == "forest") ? forest : curves
        head = %(<svg xmlns="http://www.w3.org/2000/svg" width="#{WIDTH}" height="#{bottom + 12}" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>)
        "#{[head, text(LEFT, 22, @chart.title, 'font-weight="bold" font-size="14"'), *shapes].join("\n")}\n</svg>\n"
      end

      private

      #: () -> [Array[String], Integer]
      def forest
        bottom = TOP + ROW * @chart.rows.size
        reach = [*@chart.rows.flat_map { |row| [row[2], *row[3, 2].to_a.compact.map { |value| value.clamp(-100, [100, row[2]].max) }] }, *@chart.margin.to_a.map { |edge| edge * 2 }]
        x = Scale.new(reach, LEFT, RIGHT)
        low, high = @chart.margin.to_a.map { |edge| x.at(edge) }
        band = %(<rect x="#{low}" y="#{TOP}" width="#{(high.to_f - low.to_f).round(1)}" height="#{bottom - TOP}" fill="#000" opacity="0.07"/>)
        rows = @chart.rows.each_with_index.flat_map { |row, index| interval(row, x, TOP + ROW * index) }
        [[*x_axis(x, bottom), band, line(x.at(0), TOP, x.at(0), bottom, "#888"), *rows], bottom + 40]
      end

      #: (Array[untyped], Scale, Integer) -> Array[String]
      def interval(row, x, top)
        label, _, change, low, high, verdict, figures = row
        colour = VERDICTS.fetch(verdict)
        [
          text(LEFT, top + 14, label), text(RIGHT, top + 14, "#{figures}  #{verdict}", 'text-anchor="end"'),
          line(x.at(low || change), top + 26, x.at(high || change), top + 26, colour, 3), %(<circle cx="#{x.at(change)}" cy="#{top + 26}" r="5" fill="#{colour}"/>)
        ]
      end

      # Of rows with parts, the first part alone.
      #: () -> [Array[String], Integer]
      def curves
        series = @chart.rows.select { |row| row[3] == @chart.rows.dig(0, 3) }.group_by(&:first)
        points = series.values.flatten(1)
        bottom = TOP + PLOT
        x = Scale.new(points.map { |row| row[1] }, LEFT, RIGHT, log: @chart.log)
        y = Scale.new([0, *points.map { |row| row[2] }], bottom, TOP)
        drawn = series.each_with_index.flat_map { |(name, rows), index| curve(name, rows.map { |row| "#{x.at(row[1])},#{y.at(row[2])}" }, index, bottom + 56 + 16 * index) }
        [[*x_axis(x, bottom), *y_axis(y), *drawn], bottom + 44 + 16 * series.size]
      end

      #: (String, Array[String], Integer, Integer) -> Array[String]
      def curve(name, points, index, key)
        colour = COLOURS.fetch(index % COLOURS.size)
        [%(<polyline points="#{points.join(" ")}" fill="none" stroke="#{colour}" stroke-width="2"/>), line(LEFT, key - 4, LEFT + 20, key - 4, colour, 3), text(LEFT + 26, key, name)]
      end

      #: (Scale, Integer) -> Array[String]
      def x_axis(x, bottom)
        ticks = x.ticks.flat_map { |value| [line(x.at(value), TOP, x.at(value), bottom, "#eee"), text(x.at(value), bottom + 16, format("%g", value), 'text-anchor="middle"')] }
        [*ticks, text((LEFT + RIGHT) / 2, bottom + 36, @chart.x, 'text-anchor="middle"')]
      end

      #: (Scale) -> Array[String]
      def y_axis(y)
        ticks = y.ticks.flat_map { |value| [line(LEFT, y.at(value), RIGHT, y.at(value), "#eee"), text(LEFT - 6, y.at(value) + 4, format("%g", value), 'text-anchor="end"')] }
        [*ticks, text(0, 0, [@chart.rows.dig(0, 3), @chart.y].compact.join(" "), %(text-anchor="middle" transform="translate(16 #{TOP + PLOT / 2}) rotate(-90)"))]
      end

      #: (Numeric, Numeric, Numeric, Numeric, String, ?Integer) -> String
      def line(x1, y1, x2, y2, colour, width = 1) = %(<line x1="#{x1}" y1="#{y1}" x2="#{x2}" y2="#{y2}" stroke="#{colour}" stroke-width="#{width}"/>)

      #: (Numeric, Numeric, String, ?String) -> String
      def text(x, y, words, attributes = "") = %(<text x="#{x}" y="#{y}" fill="#222" #{attributes}>#{CGI.escapeHTML(Text.safe(words))}</text>)
    end
  end
end
