# frozen_string_literal: true

module Railgauge
  module Profiles
    # Turns what one process recorded into a tree of the program's own stacks, without the server above them or the probe among them.
    class Recording
      ROOT = "(all)" #: String
      OUTSIDE = "(server and other threads)" #: String
      MARK = "railgauge_action" #: String
      MEMORY = %i[objects slot_bytes malloc_bytes native_bytes gc_s retained_objects retained_bytes].freeze #: Array[Symbol]
      BUILT_IN = /\A<(cfunc>|internal:)/ #: Regexp

      # @rbs @raw: Hash[String, untyped]
      # @rbs @root: String
      # @rbs @probe: String
      # @rbs @boot: bool
      # @rbs @routines: Array[Routine?]

      # `root` is where the program's files were, and `probe` where the probe's were. Over a `boot`, every stack counts.
      #: (Hash[String, untyped], root: String, probe: String, boot: bool) -> void
      def initialize(raw, root:, probe:, boot:)
        @raw = raw
        @root = "#{root}/"
        @probe = probe
        @boot = boot
        @routines = raw.fetch("frames", []).map { |label, file, line| routine(label.to_s, file, line) }
      end

      # Samples are scaled to the exact totals.
      #: () -> Node
      def memory
        sums = MEMORY.zip(@raw.fetch("totals")).to_h #: untyped
        rows = @raw.fetch("costs")
        factors = MEMORY.each_with_index.map { |cost, index| rows.sum { |row| row[index + 1] }.then { |sampled| (sums[cost] && sampled.positive?) ? sums[cost] / sampled : 1.0 } }
        tree do |add|
          rows.each do |node, *values|
            costs = MEMORY.each_with_index.to_h { |cost, index| [cost, values[index] * factors[index]] }
            add.call(node, costs.except(:slot_bytes, :malloc_bytes).merge(bytes: costs[:slot_bytes] + costs[:malloc_bytes]).reject { |_, value| value.zero? }, true)
          end
        end
      end

      # Samples are scaled to the time that the actions took, less that of the GC. Another thread counts while it runs.
      #: () -> Node
      def time
        sampled = tree { |add| @raw.fetch("costs", []).each { |node, wall, idle| add.call(node, {wall_s: wall, idle_s: idle}, false) } }
        inside = sampled.total.fetch(:wall_s, 0.0) - (sampled.children[[OUTSIDE, 0]]&.total&.[](:wall_s) || 0.0)
        Node.new(sampled.routine).tap { |scaled| scaled.absorb(sampled, [@raw.fetch("seconds") - @raw.fetch("gc_seconds"), 0.0].max / inside) if inside.positive? }
      end

      # By name.
      #: () -> Hash[String, Float]
      def calls = @raw.fetch("calls").each_with_object(Hash.new(0.0)) { |(label, file, line, count), found| routine(label, file, line)&.then { |each| found[each.name] += count } }

      private

      # Nil for the probe's own.
      #: (String, String?, Integer?) -> Routine?
      def routine(label, file, line)
        return Routine.new(Routine.name_for(label, nil)) if file.nil? || file.match?(BUILT_IN)
        return if file.start_with?(@probe, "(benchmark)") && !label.end_with?(MARK)

        path = file.delete_prefix(@root)
        Routine.new(Routine.name_for(label, path), file: path, line:, own: path != file && !path.start_with?("vendor/"))
      end

      # Yields a way to add costs to a recorded node.
      #: () { (untyped) -> void } -> Node
      def tree
        root = Node.new(Routine.new(ROOT))
        places = places(root)
        add = lambda do |node, costs, outside_too|
          target, line, inside = places.fetch(node)
          next target.spend(line, costs) if inside || outside_too

          running = costs.fetch(:wall_s) - costs.fetch(:idle_s)
          target.spend(line, {wall_s: running}) if running.positive? && @raw["frames"].dig(0, 0).start_with?("(thread ")
        end
        yield add
        prune(root)
      end

      # For each recorded node: its node here, its line, and whether it is within an action. A parent comes before its children.
      #: (Node) -> Array[[Node, Integer, bool]]
      def places(root)
        start = [@boot ? root : root.child(Routine.new(OUTSIDE), 0), 0, @boot] #: [Node, Integer, bool]
        @raw.fetch("nodes", []).each_slice(3).with_object([start]) do |(parent, frame, line), found|
          above, called_at, inside = found.fetch(parent)
          routine = @routines.fetch(frame)
          found << if routine.nil? then [above, called_at, inside]
          elsif routine.name.end_with?(MARK) then [root, 0, true]
          else [above.child(routine, called_at), line, inside]
          end
        end
      end

      #: (Node) -> Node
      def prune(node) = node.tap { node.children.select! { |_, child| prune(child).spent.any? || child.children.any? } }
    end
  end
end
