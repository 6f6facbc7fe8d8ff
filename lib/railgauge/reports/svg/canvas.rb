# frozen_string_literal: true

require "builder"

module Railgauge
  module Reports
    module Svg
      # One picture with a title and a plot. It has its own white ground, so that it suits any theme.
      class Canvas
        WIDTH = 720 #: Integer
        # The edges of the plot.
        LEFT = 60 #: Integer
        RIGHT = 700 #: Integer
        TOP = 40 #: Integer
        GRID_COLOUR = "#eee" #: String

        # @rbs!
        #   type place = Integer | Float

        # @rbs @xml: Builder::XmlMarkup

        # The text of the file, with all that the block draws.
        #: (title: String, height: Integer) { (Canvas) -> void } -> String
        def self.draw(title:, height:)
          xml = Builder::XmlMarkup.new(indent: 1)
          font = {"font-family": "sans-serif", "font-size": 12}
          xml.tag!("svg", xmlns: "http://www.w3.org/2000/svg", width: WIDTH, height:, **font) do
            canvas = new(xml)
            canvas.shape("rect", width: "100%", height: "100%", fill: "#fff")
            canvas.text(LEFT, 22, title, "font-weight": "bold", "font-size": 14)
            yield canvas
          end
          xml.target!
        end

        #: (Builder::XmlMarkup) -> void
        def initialize(xml)
          @xml = xml
        end

        #: (String, **(String | place)) -> void
        def shape(name, **attributes) = @xml.tag!(name, **attributes)

        #: (place, place, String, **(String | place)) -> void
        def text(x, y, words, **attributes) = @xml.tag!("text", Text.safe(words), x:, y:, fill: "#222", **attributes)

        #: (y: place, from: place, to: place, colour: String, ?width: Integer) -> void
        def horizontal_line(y:, from:, to:, colour:, width: 1)
          shape("line", x1: from, y1: y, x2: to, y2: y, stroke: colour, "stroke-width": width)
        end

        # From the top of the plot.
        #: (x: place, bottom: place, colour: String) -> void
        def vertical_line(x:, bottom:, colour:)
          shape("line", x1: x, y1: TOP, x2: x, y2: bottom, stroke: colour, "stroke-width": 1)
        end

        #: (Scale, title: String, bottom: Integer) -> void
        def x_axis(scale, title:, bottom:)
          scale.ticks.each do |value|
            x = scale.at(value)
            vertical_line(x:, bottom:, colour: GRID_COLOUR)
            text(x, bottom + 16, format("%g", value), "text-anchor": "middle")
          end
          text((LEFT + RIGHT) / 2, bottom + 36, title, "text-anchor": "middle")
        end

        #: (Scale, title: String, bottom: Integer) -> void
        def y_axis(scale, title:, bottom:)
          scale.ticks.each do |value|
            y = scale.at(value)
            horizontal_line(y:, from: LEFT, to: RIGHT, colour: GRID_COLOUR)
            text(LEFT - 6, y + 4, format("%g", value), "text-anchor": "end")
          end
          text(0, 0, title, "text-anchor": "middle", transform: "translate(16 #{(TOP + bottom) / 2}) rotate(-90)")
        end
      end
    end
  end
end
