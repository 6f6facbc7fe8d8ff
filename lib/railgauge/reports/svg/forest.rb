# frozen_string_literal: true

module Railgauge
  module Reports
    module Svg
      # Draws changes and their intervals as a picture for Markdown, where no script can run.
      class Forest
        ROW_HEIGHT = 38 #: Integer
        AXIS_HEIGHT = 52 #: Integer
        COLOURS = {
          "better" => "#0072b2", "worse" => "#d55e00", "equivalent" => "#009e73", "inconclusive" => "#767676",
          "mixed" => "#946200", "different" => "#a8447c"
        }.freeze #: Hash[String, String]

        # @rbs @chart: Chart[Charts::Interval]
        # @rbs @scale: Scale
        # @rbs @bottom: Integer

        #: (Chart[Charts::Interval]) -> void
        def initialize(chart)
          @chart = chart
          @scale = Scale.new(values_to_show, from: Canvas::LEFT, to: Canvas::RIGHT)
          @bottom = Canvas::TOP + ROW_HEIGHT * chart.rows.size
        end

        #: () -> String
        def title = @chart.title

        #: () -> String
        def to_s
          Canvas.draw(title:, height: @bottom + AXIS_HEIGHT) do |canvas|
            canvas.x_axis(@scale, title: @chart.x, bottom: @bottom)
            draw_margin(canvas)
            @chart.rows.each_with_index { |row, index| draw_row(canvas, row, Canvas::TOP + ROW_HEIGHT * index) }
          end
        end

        private

        # One huge interval would flatten all others, so the axis stops short of its end.
        #: () -> Array[Float]
        def values_to_show
          changes = @chart.rows.flat_map do |row|
            furthest = [100.0, row.change].max
            ends = [row.low, row.high].compact.map { |value| value.clamp(-100.0, furthest) }
            [row.change, *ends]
          end
          changes + @chart.margin.to_a.map { |edge| edge * 2 }
        end

        #: (Canvas) -> void
        def draw_margin(canvas)
          edges = @chart.margin.to_a.map { |edge| @scale.at(edge) }
          left = edges.fetch(0)
          width = (edges.fetch(1) - left).round(1)
          height = @bottom - Canvas::TOP
          canvas.shape("rect", x: left, y: Canvas::TOP, width:, height:, fill: "#000", opacity: 0.07)
          canvas.vertical_line(x: @scale.at(0), bottom: @bottom, colour: "#888")
        end

        # Its words, and its interval below them.
        #: (Canvas, Charts::Interval, Integer) -> void
        def draw_row(canvas, row, top)
          canvas.text(Canvas::LEFT, top + 14, row.label)
          canvas.text(Canvas::RIGHT, top + 14, "#{row.text}  #{row.verdict}", "text-anchor": "end")

          y = top + 26
          colour = COLOURS.fetch(row.tone)
          from = @scale.at(row.low || row.change)
          to = @scale.at(row.high || row.change)
          canvas.horizontal_line(y:, from:, to:, colour:, width: 3)
          canvas.shape("circle", cx: @scale.at(row.change), cy: y, r: 5, fill: colour)
        end
      end
    end
  end
end
