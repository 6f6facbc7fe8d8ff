# frozen_string_literal: true

module Railgauge
  module Profiles
    # A profile or an explanation as one page: a flame graph, each method's callers and callees, and the program's source with its costs.
    class Page
      # Of every cost. Narrower boxes could not be seen, even after a zoom or two.
      LEAST_SHARE = 0.001 #: Float

      # @rbs @profile: Profile
      # @rbs @baseline: Profile?
      # @rbs @sentences: Array[String]
      # @rbs @costs: Array[Symbol]
      # @rbs @names: Hash[String, Integer]
      # @rbs @changes: Array[untyped]?

      #: (Profile) -> Page
      def self.profile(profile) = new(profile, Wording.new(profile).sentences)

      #: (Explanation) -> Page
      def self.explanation(explanation) = new(explanation.variant, Wording.explained(explanation), baseline: explanation.baseline, changes: explanation.changes)

      #: (Profile, Array[String], ?baseline: Profile?, ?changes: Array[untyped]?) -> void
      def initialize(profile, sentences, baseline: nil, changes: nil)
        @profile = profile
        @sentences = sentences
        @baseline = baseline
        @changes = changes
        @costs = (baseline || profile).costs & profile.costs & [*Ledger::COSTS, :native_bytes, :retained_bytes]
        @names = {}
      end

      #: () -> String
      def to_s
        first, *rest = @sentences
        markup = Reports::Markup
        body = [
          "<header>#{markup.text("p", @profile.workload.name, "name")}#{markup.text("h1", first.to_s)}#{rest.map { |sentence| markup.text("p", sentence, "answer") }.join}</header>",
          markup.section("Findings", nil, [markup.list(Wording.new(@profile).findings)]), File.read(File.join(Reports::Document::ASSETS, "profile.html"), encoding: "UTF-8"),
          markup.section("Caveats", nil, [markup.list(@profile.caveats.map(&:message))]), "<div id=\"profile\" hidden>#{markup.data(data)}</div>"
        ]
        Reports::Document.page(title: @profile.workload.name, body: body.compact.join("\n"), libraries: %w[vega vega-embed], own: "profile")
      end

      private

      # Costs are lists in the order of `costs`, and routines are places in `names`.
      #: () -> Hash[Symbol, untyped]
      def data
        boxes = [] #: Array[untyped]
        add_box(boxes, [[@profile.tree], [@baseline&.tree].compact], nil)
        methods = @profile.ledger.entries.values.select { |entry| notable?(entry.total) }.map { |entry| row(entry) }
        lines = @profile.ledger.lines.slice(*@profile.sources.keys).transform_values { |by_line| by_line.transform_values { |costs| list(costs) } }
        {
          costs: @costs.map { |cost| [Units::LABELS.fetch(cost), Units.of(cost)] }, unit: @profile.unit, boxes:, methods:, lines:, changes: @changes&.map { |entry| row(entry) },
          sources: @profile.sources.transform_values { |text| text.lines(chomp: true).map { |line| line.gsub("\t", "  ") } }, names: @names.keys
        }
      end

      #: (String) -> Integer
      def number(name) = @names[name] ||= @names.size

      #: (Hash[Symbol, Float]) -> Array[Float]
      def list(costs) = @costs.map { |cost| Reports::Chart.short(costs.fetch(cost, 0.0)) }

      #: (Hash[Symbol, Float]) -> bool
      def notable?(costs) = @costs.any? { |cost| costs.fetch(cost, 0.0) > @profile.totals.fetch(cost) * LEAST_SHARE }

      # A box is its parent's place, its routine, whether that is the program's own, and its costs in the variant and the baseline.
      #: (Array[untyped], Array[Array[Node]], Integer?) -> void
      def add_box(boxes, sides, parent)
        totals = sides.map { |nodes| nodes.each_with_object({}) { |node, sum| Node.add(sum, node.total) } }
        return unless parent.nil? || totals.any? { |costs| notable?(costs) }

        routine = sides.flatten.fetch(0).routine
        place = boxes.push([parent, number(routine.name), routine.own, *totals.map { |costs| list(costs) }]).size - 1
        below = sides.map { |nodes| nodes.flat_map { |node| node.children.values }.group_by { |node| node.routine.name } }
        below.flat_map(&:keys).uniq.sort.each { |name| add_box(boxes, below.map { |side| side.fetch(name, []) }, place) }
      end

      #: (untyped) -> Hash[Symbol, untyped]
      def row(entry)
        routine = entry.routine
        links = %i[callers callees].to_h { |side| [side, entry[side].select { |_, costs| notable?(costs) }.map { |name, costs| [number(name), list(costs)] }] }
        {name: number(routine.name), file: routine.file, line: routine.line, own: routine.own, self: list(entry.self), app: list(entry.app), total: list(entry.total)}.merge(links)
      end
    end
  end
end
