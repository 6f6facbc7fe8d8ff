# frozen_string_literal: true

module Railgauge
  module Profiles
    # One call in a profile's tree: a routine, reached from one line of its caller.
    class Node
      ROOT_NAME = "(all)" #: String

      attr_reader :routine #: Routine
      # By the routine's name and the line of the call.
      attr_reader :children #: Hash[[String, Integer], Node]
      # What was spent in the routine itself, by line.
      attr_reader :spent #: Hash[Integer, Costs::t]

      # @rbs @total: Costs::t?

      #: () -> Node
      def self.root = new(Routine.new(ROOT_NAME))

      # One tree of all their costs, divided by `count`.
      #: (Array[Node], count: Integer) -> Node
      def self.averaged(trees, count:)
        trees.each_with_object(root) { |tree, merged| merged.absorb(tree, 1.0 / count) }
      end

      #: (Routine) -> void
      def initialize(routine)
        @routine = routine
        @children = {}
        @spent = {}
      end

      #: () -> String
      def name = routine.name

      # It is made if need be.
      #: (Routine, Integer) -> Node
      def child(routine, line) = children[[routine.name, line]] ||= Node.new(routine)

      #: (Integer, Costs::t, ?Float) -> void
      def spend(line, costs, factor = 1.0) = Costs.add_under(spent, line, costs, factor)

      #: () -> Costs::t
      def self_costs = Costs.sum(spent.values)

      # With all that it calls. The tree must not grow once this has been asked.
      #: () -> Costs::t
      def total
        @total ||= children.values.each_with_object(self_costs) { |child, sum| Costs.add(sum, child.total) }
      end

      # Adds another tree's costs, each times the factor.
      #: (Node, Float) -> void
      def absorb(other, factor)
        other.spent.each { |line, costs| spend(line, costs, factor) }
        other.children.each { |(_, line), node| child(node.routine, line).absorb(node, factor) }
      end

      # Drops the branches that cost nothing.
      #: () -> void
      def prune
        children.each_value(&:prune)
        children.reject! { |_, child| child.spent.empty? && child.children.empty? }
      end

      # Yields every node with its callers, outermost first, and the line from which each of those called.
      # Both lists are reused, so a block must copy what it keeps.
      #: (?Array[Node], ?Array[Integer]) { (Node, Array[Node], Array[Integer]) -> void } -> void
      def walk(callers = [], call_lines = [], &visit)
        yield self, callers, call_lines
        callers.push(self)
        children.each do |(_, line), node|
          call_lines.push(line)
          node.walk(callers, call_lines, &visit)
          call_lines.pop
        end
        callers.pop
      end
    end
  end
end
