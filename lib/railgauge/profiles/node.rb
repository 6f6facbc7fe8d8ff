# frozen_string_literal: true

module Railgauge
  module Profiles
    # One call in a profile's tree: a routine, reached from one line of its caller.
    class Node
      attr_reader :routine #: Routine
      # By routine and line of the call.
      attr_reader :children #: Hash[[String, Integer], Node]
      # What was spent in the routine itself: by line, then by cost.
      attr_reader :spent #: Hash[Integer, Hash[Symbol, Float]]

      # @rbs @total: Hash[Symbol, Float]?

      #: (Hash[Symbol, Float], Hash[Symbol, Float], ?Float) -> Hash[Symbol, Float]
      def self.add(sum, more, factor = 1.0)
        more.each { |cost, value| sum[cost] = sum.fetch(cost, 0.0) + value * factor }
        sum
      end

      #: (Routine) -> void
      def initialize(routine)
        @routine = routine
        @children = {}
        @spent = {}
      end

      #: (Routine, Integer) -> Node
      def child(routine, line) = children[[routine.name, line]] ||= Node.new(routine)

      #: (Integer, Hash[Symbol, Float], ?Float) -> void
      def spend(line, costs, factor = 1.0) = Node.add(spent[line] ||= {}, costs, factor)

      #: () -> Hash[Symbol, Float]
      def own = spent.values.each_with_object({}) { |costs, sum| Node.add(sum, costs) }

      # With all that it calls. The tree must not grow once this has been asked.
      #: () -> Hash[Symbol, Float]
      def total = @total ||= children.values.each_with_object(own) { |child, sum| Node.add(sum, child.total) }

      #: (Node, Float) -> void
      def absorb(other, factor)
        other.spent.each { |line, costs| spend(line, costs, factor) }
        other.children.each { |(_, line), node| child(node.routine, line).absorb(node, factor) }
      end

      # Yields every node with the nodes above it, outermost first, and the lines of their calls.
      #: (?Array[Node], ?Array[Integer]) { (Node, Array[Node], Array[Integer]) -> void } -> void
      def walk(above = [], lines = [], &visit)
        yield self, above, lines
        above.push(self)
        children.each do |(_, line), node|
          node.walk(above, lines.push(line), &visit)
          lines.pop
        end
        above.pop
      end
    end
  end
end
