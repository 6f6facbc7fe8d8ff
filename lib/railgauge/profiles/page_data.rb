# frozen_string_literal: true

module Railgauge
  module Profiles
    # What the page's scripts draw. To keep a page small, costs are lists in the order of `costs`,
    # and a routine is a place in `names`.
    class PageData
      # @rbs!
      #   type amounts = Array[Float]
      #   type box = [Integer?, Integer, bool, amounts, amounts]
      #   type link = [Integer, amounts]
      #   type method_row = {
      #     name: Integer, file: String?, line: Integer?, own: bool,
      #     self: amounts, app: amounts, total: amounts, callers: Array[link], callees: Array[link]
      #   }
      #   type line_costs = Hash[String, Hash[String, amounts]]
      #   type fields = {
      #     costs: Array[Array[String]], unit: String, boxes: Array[box], methods: Array[method_row], lines: line_costs,
      #     changes: Array[method_row]?, sources: Hash[String, Array[String]], names: Array[String]
      #   }

      # Of every cost. Narrower boxes could not be seen, even after a zoom or two.
      LEAST_SHARE = 0.001 #: Float

      # @rbs @profile: Profile
      # @rbs @baseline: Profile?
      # @rbs @changes: Array[LedgerEntry]?
      # @rbs @costs: Array[Symbol]
      # @rbs @totals: Costs::t
      # @rbs @name_numbers: Hash[String, Integer]

      # An explanation has a baseline and changes.
      #: (Profile, ?baseline: Profile?, ?changes: Array[LedgerEntry]?) -> void
      def initialize(profile, baseline: nil, changes: nil)
        @profile = profile
        @baseline = baseline
        @changes = changes
        @costs = (baseline || profile).costs & profile.costs & [*Costs::MAIN, :native_bytes, :retained_bytes]
        @totals = profile.totals
        @name_numbers = {}
      end

      # The names come last, since the other parts number them.
      #: () -> fields
      def to_h
        {
          costs: @costs.map { |cost| [Units.label(cost), Units.of(cost)] },
          unit: @profile.unit,
          boxes:,
          methods: notable_entries.map { |entry| method_row(entry) },
          lines: line_costs,
          changes: @changes&.map { |entry| method_row(entry) },
          sources: @profile.sources.transform_values { |text| text.gsub("\t", "  ").lines(chomp: true) },
          names: @name_numbers.keys
        }
      end

      private

      #: (String) -> Integer
      def number_of(name) = @name_numbers[name] ||= @name_numbers.size

      #: (Costs::t) -> amounts
      def listed(costs) = @costs.map { |cost| Reports::Chart.short(costs.fetch(cost, 0.0)) }

      #: (Costs::t) -> bool
      def notable?(costs) = @costs.any? { |cost| costs.fetch(cost, 0.0) > @totals.fetch(cost) * LEAST_SHARE }

      #: () -> Array[LedgerEntry]
      def notable_entries = @profile.ledger.entries.values.select { |entry| notable?(entry.total) }

      # The flame graph, each box after its parent.
      #: () -> Array[box]
      def boxes
        boxes = [] #: Array[box]
        add_box(boxes, [@profile.tree], [@baseline&.tree].compact, parent: nil)
        boxes
      end

      # A box joins all the calls that its parent makes of one routine. It is written as its parent's place,
      # its routine, whether that is the program's own, and its costs in the variant and in the baseline.
      #: (Array[box], Array[Node], Array[Node], parent: Integer?) -> void
      def add_box(boxes, nodes, baseline_nodes, parent:)
        costs = Costs.sum(nodes.map(&:total))
        baseline_costs = Costs.sum(baseline_nodes.map(&:total))
        return unless parent.nil? || notable?(costs) || notable?(baseline_costs)

        routine = (nodes + baseline_nodes).fetch(0).routine
        boxes << [parent, number_of(routine.name), routine.own, listed(costs), listed(baseline_costs)]
        add_boxes_below(boxes, nodes, baseline_nodes, parent: boxes.size - 1)
      end

      #: (Array[box], Array[Node], Array[Node], parent: Integer) -> void
      def add_boxes_below(boxes, nodes, baseline_nodes, parent:)
        callees = callees_by_name(nodes)
        baseline_callees = callees_by_name(baseline_nodes)
        (callees.keys | baseline_callees.keys).sort.each do |name|
          add_box(boxes, callees[name].to_a, baseline_callees[name].to_a, parent:)
        end
      end

      #: (Array[Node]) -> Hash[String, Array[Node]]
      def callees_by_name(nodes) = nodes.flat_map { |node| node.children.values }.group_by(&:name)

      #: (LedgerEntry) -> method_row
      def method_row(entry)
        routine = entry.routine
        callers = links(entry.callers)
        callees = links(entry.callees)
        {
          name: number_of(routine.name), file: routine.file, line: routine.line, own: routine.own,
          self: listed(entry.self_costs), app: listed(entry.app_costs), total: listed(entry.total), callers:, callees:
        }
      end

      # Each is a routine and its costs.
      #: (Hash[String, Costs::t]) -> Array[link]
      def links(costs_by_name)
        notable = costs_by_name.select { |_, costs| notable?(costs) }
        notable.map { |name, costs| [number_of(name), listed(costs)] }
      end

      # By file and line, for the files whose source is shown.
      #: () -> line_costs
      def line_costs
        shown = @profile.ledger.lines.slice(*@profile.sources.keys)
        shown.transform_values { |by_line| by_line.to_h { |line, costs| [line.to_s, listed(costs)] } }
      end
    end
  end
end
