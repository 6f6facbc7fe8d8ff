# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # Says of each line of a template whether it ran, from the Ruby that was made of it. Libraries keep each line's
      # code on that line, for the sake of backtraces.
      class TemplateRun
        # @rbs @unit: Marks::Unit
        # @rbs @text: RubyText
        # @rbs @marks: Marks
        # @rbs @run: RubyRun

        #: (Marks::Unit, Marks) -> void
        def initialize(unit, marks)
          @unit = unit
          @text = RubyText.new(unit.source.to_s)
          @marks = marks.within(unit)
          @run = RubyRun.new(@text, @marks)
        end

        #: (Integer) -> RubyRun::fate
        def fate_of(template_line)
          line = template_line - @unit.first_line + 1
          return :ran if @marks.started.include?(line)

          position = position_of(line)
          return :unknown unless position

          fate = @run.fate_at(position)
          (fate == :ran && shares_its_start?(@run.statements_at(position))) ? :unknown : fate
        end

        private

        # Plain text may have been joined to that of the lines above.
        #: (Integer) -> [Integer, Integer]?
        def position_of(line)
          code = @text.code
          filled = code.first([line, 0].max).rindex { |text| text.match?(/[^\s;]/) } if line <= code.size
          return unless filled
          return @text.start_of(line) if filled + 1 == line

          [filled + 1, code.fetch(filled).b.rindex(/[^\s;]/).to_i]
        end

        # Text that starts on the line of its condition cannot be told from that.
        #: (Array[Statement]) -> bool
        def shares_its_start?(chain)
          outer, own = chain.last(2)
          !outer.nil? && !own.nil? && outer.branches? && outer.first_line == own.first_line
        end
      end
    end
  end
end
