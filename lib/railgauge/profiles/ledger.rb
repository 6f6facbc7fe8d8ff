# frozen_string_literal: true

module Railgauge
  module Profiles
    # A tree's costs by routine. A function in C has no source to mend, so what it spends counts as its caller's own.
    class Ledger
      COSTS = %i[wall_s bytes objects gc_s].freeze #: Array[Symbol]

      # `self` is its own, `total` is with all that it calls, and `app` is what it is the nearest of the program's own routines to.
      # @rbs skip
      Entry = Struct.new(:routine, :self, :app, :total, :callers, :callees)
      # @rbs!
      #   Entry: untyped

      # By name.
      attr_reader :entries #: Hash[String, untyped]
      # By file and line: all that is spent there or below.
      attr_reader :lines #: Hash[String, Hash[Integer, Hash[Symbol, Float]]]

      #: (Node) -> void
      def initialize(root)
        @entries = {}
        @lines = {}
        root.walk { |node, above, called_at| note(node, above, called_at) }
      end

      # The largest first.
      #: (Symbol, Symbol) -> Array[untyped]
      def ranked(part, cost) = entries.values.select { |entry| entry[part].fetch(cost, 0.0).positive? }.sort_by { |entry| [-entry[part].fetch(cost), entry.routine.name] }

      private

      #: (Routine) -> untyped
      def entry(routine) = entries[routine.name] ||= Entry.new(routine, {}, {}, {}, {}, {})

      # A routine that calls itself counts once.
      #: (Node, Array[Node], Array[Integer]) -> void
      def note(node, above, called_at)
        name = node.routine.name
        caller = above.last
        Node.add(entry(node.routine).total, node.total) if caller && above.none? { |each| each.routine.name == name }
        link(caller, node, above) if caller && above.size > 1
        return if node.spent.empty?

        routines = [node.routine, *above.reverse.map(&:routine)]
        Node.add(entry(routines.find(&:file) || node.routine).self, node.own)
        routines.find(&:own)&.then { |routine| Node.add(entry(routine).app, node.own) }
        lines_of(node, above, called_at)
      end

      #: (Node, Node, Array[Node]) -> void
      def link(caller, node, above)
        return if above.each_cons(2).any? { |from, to| to&.routine&.name == node.routine.name && from&.routine&.name == caller.routine.name }

        Node.add(entry(node.routine).callers[caller.routine.name] ||= {}, node.total)
        Node.add(entry(caller.routine).callees[node.routine.name] ||= {}, node.total)
      end

      #: (Node, Array[Node], Array[Integer]) -> void
      def lines_of(node, above, called_at)
        callers = above.each_with_index.filter_map { |each, index| [each.routine.file, called_at.fetch(index)] if each.routine.own }
        node.spent.each do |line, costs|
          (callers | (node.routine.own ? [[node.routine.file, line]] : [])).each { |file, number| Node.add((lines[file.to_s] ||= {})[number.to_i] ||= {}, costs) }
        end
      end
    end
  end
end
