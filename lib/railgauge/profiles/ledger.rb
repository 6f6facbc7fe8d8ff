# frozen_string_literal: true

module Railgauge
  module Profiles
    # A tree's costs by routine, and by line of the program's own files.
    class Ledger
      # By name.
      attr_reader :entries #: Hash[String, LedgerEntry]
      # By file and line: all that is spent there or below.
      attr_reader :lines #: Hash[String, Hash[Integer, Costs::t]]

      #: (Node) -> void
      def initialize(root)
        @entries = {}
        @lines = {}
        root.walk do |node, callers, call_lines|
          charge_total(node, callers)
          charge_link(node, callers)
          next if node.spent.empty?

          charge_spender(node, callers)
          charge_lines(node, callers, call_lines)
        end
      end

      # Whether no sample fell in any Ruby code.
      #: () -> bool
      def empty? = entries.values.none? { |entry| entry.routine.file }

      # Those that have this cost, the largest first.
      #: (LedgerEntry::part, Symbol) -> Array[LedgerEntry]
      def ranked(part, cost)
        spenders = entries.values.select { |entry| entry.amount(part, cost).positive? }
        spenders.sort_by { |entry| [-entry.amount(part, cost), entry.name] }
      end

      #: (String, Integer) -> Costs::t
      def costs_at(file, line) = lines[file]&.[](line) || Costs.zero

      private

      #: (Routine) -> LedgerEntry
      def entry_for(routine) = entries[routine.name] ||= LedgerEntry.new(routine)

      # A routine that calls itself counts once.
      #: (Node, Array[Node]) -> void
      def charge_total(node, callers)
        name = node.name
        return if callers.empty? || callers.any? { |caller| caller.name == name }

        Costs.add(entry_for(node.routine).total, node.total)
      end

      # The root is nobody's caller, and a link that recursion repeats counts once.
      #: (Node, Array[Node]) -> void
      def charge_link(node, callers)
        return if callers.size < 2

        caller = callers.fetch(-1)
        return if linked?(callers, from: caller.name, to: node.name)

        Costs.add_under(entry_for(node.routine).callers, caller.name, node.total)
        Costs.add_under(entry_for(caller.routine).callees, node.name, node.total)
      end

      #: (Array[Node], from: String, to: String) -> bool
      def linked?(stack, from:, to:)
        (1...stack.size).any? { |depth| stack.fetch(depth).name == to && stack.fetch(depth - 1).name == from }
      end

      # A function in C has no source to mend, so what it spends counts as its caller's own.
      #: (Node, Array[Node]) -> void
      def charge_spender(node, callers)
        innermost_first = [node, *callers.reverse].map(&:routine)
        nearest_in_ruby = innermost_first.find(&:file) || node.routine
        nearest_own = innermost_first.find(&:own)

        costs = node.self_costs
        Costs.add(entry_for(nearest_in_ruby).self_costs, costs)
        Costs.add(entry_for(nearest_own).app_costs, costs) if nearest_own
      end

      # Every line of the program in the stack is charged, and only once.
      #: (Node, Array[Node], Array[Integer]) -> void
      def charge_lines(node, callers, call_lines)
        call_sites = callers.each_with_index.flat_map { |caller, depth| own_site(caller, call_lines.fetch(depth)) }
        node.spent.each do |spent_at, costs|
          sites = call_sites | own_site(node, spent_at)
          sites.each { |file, line| Costs.add_under(lines_of(file), line, costs) }
        end
      end

      # Its file and that line, or nothing if it is not the program's own.
      #: (Node, Integer) -> Array[[String, Integer]]
      def own_site(node, line) = node.routine.own ? [[node.routine.file.to_s, line]] : []

      #: (String) -> Hash[Integer, Costs::t]
      def lines_of(file) = lines.fetch(file) { lines[file] = {} }
    end
  end
end
