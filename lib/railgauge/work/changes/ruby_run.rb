# frozen_string_literal: true

require "set"

module Railgauge
  module Work
    module Changes
      # Says of each line of a Ruby program that was loaded whether it ran.
      #
      # Ruby tells only where statements start and which methods are called. A line has run if its statement has, and
      # the line of a `def` if the method was called.
      class RubyRun
        # @rbs!
        #   type fate = :ran | :missed | :unknown

        # With words such as `private` before it.
        DEFINITION = /\A\s*(?:\w+\s+)*?(?=def\s)/ #: Regexp
        # Ruby's tree leaves out a `return` that would end its method anyway, so its line seems part of the branching.
        RETURN = /\A\s*return\b(?!.*\b(?:if|unless)\b)/ #: Regexp

        # @rbs @text: RubyText
        # @rbs @statements: Array[Statement]?
        # @rbs @points: Array[Integer]
        # @rbs @started: Set[Integer]
        # @rbs @called: Set[Integer]

        #: (RubyText, Marks) -> void
        def initialize(text, marks)
          @text = text
          @statements = Statement.all_in(text.text)
          @points = marks.units.flat_map(&:lines).uniq.sort
          @started = marks.started.to_set
          @called = marks.called.to_set
        end

        #: (Integer) -> fate
        def fate_of(line)
          position = @text.start_of(line)
          return :unknown unless position

          before_def = @text.code.fetch(line - 1, "")[DEFINITION] if position[0] == line
          return fate_at([line, before_def.size]) if before_def
          return :ran if @started.include?(line) || outer_tail_ran?(position, line)

          fate = fate_at(position)
          return fate unless fate == :ran && position[0] == line && @text.code.fetch(line - 1).match?(RETURN)

          @points.include?(line) ? :missed : :unknown
        end

        #: ([Integer, Integer]) -> fate
        def fate_at(position) = @statements ? fate_of_last(statements_at(position)) : :unknown

        # The outermost first.
        #: ([Integer, Integer]) -> Array[Statement]
        def statements_at(position) = Statement.around(@statements.to_a, position)

        private

        # As in `title }.includes(:user)`, where the block may never have been called.
        #: ([Integer, Integer], Integer) -> bool
        def outer_tail_ran?(position, line)
          ending = [line, @text.code.fetch(line - 1, "").bytesize - 1] #: [Integer, Integer]
          inner = statements_at(position)
          outer = statements_at(ending)
          outer.any? && outer.size < inner.size && !outer.fetch(-1).branches? && fate_of_last(outer) == :ran
        end

        # What lies in no statement has been loaded with the file.
        #: (Array[Statement]) -> fate
        def fate_of_last(chain)
          statement = chain.last
          return :ran unless statement
          return :missed if chain.any? { |outer| outer.method? && !called?(outer) }
          return :ran if statement.method?

          points = points_of(statement)
          return fate_of_silent(chain[...-1].to_a) if points.empty?

          (points.any? { |line| @started.include?(line) }) ? :ran : :missed
        end

        # Ruby tells nothing of some statements, such as the body of an endless method.
        #: (Array[Statement]) -> fate
        def fate_of_silent(outer)
          fate = fate_of_last(outer)
          (fate == :ran && outer.last&.method? == false) ? :unknown : fate
        end

        # A plain statement starts once. Whatever else starts on its later lines is the next one.
        #: (Statement) -> Array[Integer]
        def points_of(statement)
          first = @points.bsearch_index { |line| line >= statement.first_line } || @points.size
          points = @points.drop(first).take_while { |line| line <= statement.last_line }
          statement.inner.empty? ? points.first(1) : points
        end

        #: (Statement) -> bool
        def called?(method)
          return true if @called.include?(method.first_line)

          (method.first_line + 1...method.last_line).any? { |line| @started.include?(line) }
        end
      end
    end
  end
end
