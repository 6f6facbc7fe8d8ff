# frozen_string_literal: true

module Railgauge
  module Reports
    module Svg
      # Draws a curve for each variant as a picture for Markdown, where no script can run.
      class Curves
        BOTTOM = Canvas::TOP + 220 #: Integer
        # The key is below the axis, with a line for each variant.
        KEY_TOP = BOTTOM + 56 #: Integer
        KEY_LINE_HEIGHT = 16 #: Integer
        # Okabe and Ito's, which readers with any common colour blindness tell apart.
        COLOURS = %w[#595959 #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #b8a900].freeze #: Array[String]

        # @rbs @chart: Chart[Charts::Point]
        # @rbs @part: String?
        # @rbs @points: Array[Charts::Point]
        # @rbs @x_scale: Scale
        # @rbs @y_scale: Scale

        # Where a variant has several curves, only the first is drawn.
        #: (Chart[Charts::Point]) -> void
        def initialize(chart)
          @chart = chart
          @part = chart.rows.fetch(0).part
          @points = chart.rows.select { |point| point.part == @part }
          @x_scale = Scale.new(@points.map(&:x), from: Canvas::LEFT, to: Canvas::RIGHT, log: chart.log)
          @y_scale = Scale.new([0, *@points.map(&:y)], from: BOTTOM, to: Canvas::TOP)
        end

        #: () -> String
        def title = @chart.title

        #: () -> String
        def to_s
          curves = @points.group_by(&:variant)
          Canvas.draw(title:, height: KEY_TOP + KEY_LINE_HEIGHT * curves.size) do |canvas|
            canvas.x_axis(@x_scale, title: @chart.x, bottom: BOTTOM)
            canvas.y_axis(@y_scale, title: [@part, @chart.y].compact.join(" "), bottom: BOTTOM)
            curves.each_with_index do |(variant, points), index|
              colour = COLOURS.fetch(index % COLOURS.size)
              draw_curve(canvas, points, colour)
              draw_key(canvas, variant, colour, KEY_TOP + KEY_LINE_HEIGHT * index)
            end
          end
        end

        private

        #: (Canvas, Array[Charts::Point], String) -> void
        def draw_curve(canvas, points, colour)
          places = points.map { |point| "#{@x_scale.at(point.x)},#{@y_scale.at(point.y)}" }
          canvas.shape("polyline", points: places.join(" "), fill: "none", stroke: colour, "stroke-width": 2)
        end

        #: (Canvas, String, String, Integer) -> void
        def draw_key(canvas, variant, colour, y)
          canvas.horizontal_line(y: y - 4, from: Canvas::LEFT, to: Canvas::LEFT + 20, colour:, width: 3)
          canvas.text(Canvas::LEFT + 26, y, variant)
        end
      end
    end
  end
end
