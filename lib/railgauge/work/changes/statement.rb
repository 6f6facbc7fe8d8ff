# frozen_string_literal: true

module Railgauge
  module Work
    module Changes
      # One statement of a Ruby program, with the statements in its branches, blocks and bodies.
      class Statement < Value
        # @rbs!
        #   type node = RubyVM::AbstractSyntaxTree::Node

        # By a node's type, which of its children are statements.
        BODIES = {
          BLOCK: (0..), SCOPE: (2..2), IF: (1..2), UNLESS: (1..2), WHEN: (1..2), IN: (1..2), WHILE: (1..1),
          UNTIL: (1..1), RESCUE: (0..2), RESBODY: (-2..-1), ENSURE: (0..1), BEGIN: (0..0)
        }.freeze #: Hash[Symbol, Range[Integer?]]
        # These only hold statements together.
        FRAMES = %i[BLOCK WHEN IN RESCUE RESBODY ENSURE BEGIN].freeze #: Array[Symbol]
        METHODS = %i[DEFN DEFS].freeze #: Array[Symbol]
        BRANCHES = %i[IF UNLESS CASE CASE2 CASE3].freeze #: Array[Symbol]

        attr_reader :type #: Symbol
        # Each a line and a column. The last is the first that is not part of it.
        attr_reader :start #: [Integer, Integer]
        attr_reader :finish #: [Integer, Integer]
        attr_reader :inner #: Array[Statement]

        # Those at the top of a program. Nil if this Ruby cannot read it. Its warnings are not ours to print.
        #: (String) -> Array[Statement]?
        def self.all_in(source)
          verbose = $VERBOSE
          begin
            $VERBOSE = nil
            within(RubyVM::AbstractSyntaxTree.parse(source))
          rescue SyntaxError, ArgumentError, EncodingError, SystemStackError
            nil
          ensure
            $VERBOSE = verbose
          end
        end

        #: (node) -> Array[Statement]
        def self.within(node)
          children = node.children
          places = BODIES[node.type]
          bodies = places ? children.each_index.to_a[places].to_a : [] #: Array[Integer]
          children.each_with_index.flat_map do |child, index|
            next [] unless child.is_a?(RubyVM::AbstractSyntaxTree::Node)

            whole = METHODS.include?(child.type) || (bodies.include?(index) && !FRAMES.include?(child.type))
            whole ? [of(child)] : within(child)
          end
        end

        #: (node) -> Statement
        def self.of(node)
          start = [node.first_lineno, node.first_column]
          new(type: node.type, start:, finish: [node.last_lineno, node.last_column], inner: within(node))
        end

        private_class_method :within, :of

        # Those that lie around a position, the outermost first.
        #: (Array[Statement], [Integer, Integer]) -> Array[Statement]
        def self.around(statements, position)
          holder = statements.find { |statement| statement.covers?(position) }
          holder ? [holder, *around(holder.inner, position)] : []
        end

        #: () -> bool
        def method? = METHODS.include?(type)

        #: () -> bool
        def branches? = BRANCHES.include?(type)

        #: () -> Integer
        def first_line = start[0]

        #: () -> Integer
        def last_line = finish[0]

        #: ([Integer, Integer]) -> bool
        def covers?(position) = (start <=> position).to_i <= 0 && (position <=> finish).to_i.negative?
      end
    end
  end
end
