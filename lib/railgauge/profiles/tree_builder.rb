# frozen_string_literal: true

module Railgauge
  module Profiles
    # Turns what one process recorded into a tree of the program's own stacks,
    # without the server above them or the probe among them.
    class TreeBuilder
      OUTSIDE = "(server and other threads)" #: String
      # The method that the probe runs each action in.
      ACTION_MARK = "railgauge_action" #: String
      # The extension starts every stack of an action's thread with this. One that lacks ACTION_MARK is a fiber's.
      THREAD_MARK = "(in action)" #: String
      FIBERS = "(fibers)" #: String
      # All that a worker does is below this.
      JOBS = "(jobs)" #: String
      BUILT_IN = /\A<(cfunc>|internal:)/ #: Regexp
      # The probe's files that time and delay the program's calls. The built-in methods that they call are not the
      # program's, so their cost goes to the call.
      ERRANDS = %r{/railgauge_probe/((wait|clock|spending|timeline)\.rb|database/(?!patch\.rb))} #: Regexp

      # Where in the new tree the samples of a recorded node go.
      class Place < Value
        defaults in_errand: false

        attr_reader :node #: Node
        attr_reader :line #: Integer
        attr_reader :in_action #: bool
        # Whether the innermost Ruby code is the probe's.
        attr_reader :in_probe #: bool
        # Whether that is one of its ERRANDS.
        attr_reader :in_errand #: bool
      end

      # @rbs @output: RecorderOutput
      # @rbs @root: String
      # @rbs @probe: String
      # @rbs @boot: bool

      # `root` is where the program's files were, and `probe` where the probe's were. Over a `boot`, every stack counts.
      #: (RecorderOutput, root: String, probe: String, boot: bool) -> void
      def initialize(output, root:, probe:, boot:)
        @output = output
        @root = "#{root}/"
        @probe = probe
        @boot = boot
      end

      # Samples are scaled to the exact totals.
      #: () -> Node
      def memory_tree
        factors = memory_factors
        build_tree { |_, sampled| memory_costs(sampled, factors) }
      end

      # Outside the actions, the server and other threads count, but not the probe.
      #: () -> Node
      def time_tree
        return scaled_time_tree unless @output.clocked

        build_tree { |place, costs| costs if costs.fetch(:wall_s).positive? && (place.in_action || !place.in_probe) }
      end

      # By name.
      #: () -> Hash[String, Float]
      def call_counts
        counts = Hash.new(0.0) #: Hash[String, Float]
        @output.calls.each do |call|
          routine = routine_for(call.frame)
          counts[routine.name] += call.times if routine
        end
        counts
      end

      private

      # By cost, the exact total over the sampled one. What survives has no total, since it is all recorded.
      #: () -> Hash[Symbol, Float]
      def memory_factors
        totals = @output.allocations&.totals || Costs.zero
        totals.to_h do |cost, exact|
          sampled = @output.samples.map { |sample| sample.costs.fetch(cost) }.sum(0.0) #: Float
          [cost, sampled.positive? ? exact / sampled : 1.0]
        end
      end

      #: (Costs::t, Hash[Symbol, Float]) -> Costs::t
      def memory_costs(sampled, factors)
        costs = sampled.to_h { |cost, value| [cost, value * factors.fetch(cost, 1.0)] }
        costs[:bytes] = costs.fetch(:slot_bytes) + costs.fetch(:malloc_bytes)
        costs.except(:slot_bytes, :malloc_bytes).reject { |_, value| value.zero? }
      end

      # stackprof's samples are scaled to the time that the actions took, less that of the GC.
      #: () -> Node
      def scaled_time_tree
        sampled = build_tree { |place, costs| costs if place.in_action }
        sampled_seconds = sampled.total.fetch(:wall_s, 0.0)
        real_seconds = [@output.seconds.to_f - @output.gc_seconds.to_f, 0.0].max.to_f

        scaled = Node.root
        scaled.absorb(sampled, real_seconds / sampled_seconds) if sampled_seconds.positive?
        scaled
      end

      # The block gives what a sample is to be charged, or nil to leave it out.
      #: () { (Place, Costs::t) -> Costs::t? } -> Node
      def build_tree
        tree = Node.root
        places = places_in(@output.of_jobs ? tree.child(Routine.new(JOBS), 0) : tree)
        @output.samples.each do |sample|
          place = places.fetch(sample.node)
          costs = yield place, sample.costs
          place.node.spend(place.line, costs) if costs
        end
        tree.prune
        tree
      end

      # By the number of the recorded node.
      #: (Node) -> Array[Place]
      def places_in(tree)
        routines = @output.frames.map { |frame| routine_for(frame) }
        errands = @output.frames.map { |frame| errand?(frame) }
        top = @boot ? tree : tree.child(Routine.new(OUTSIDE), 0)
        places = [Place.new(node: top, line: 0, in_action: @boot, in_probe: false)]
        @output.nodes.each do |recorded|
          parent = places.fetch(recorded.parent)
          routine = routines.fetch(recorded.frame)
          next places << place_below(parent, routine, recorded.line, tree:) if routine

          places << parent.with(in_probe: true, in_errand: errands.fetch(recorded.frame))
        end
        places
      end

      #: (Place, Routine, Integer, tree: Node) -> Place
      def place_below(parent, routine, line, tree:)
        return parent if parent.in_errand && routine.file.nil?
        return action_place(tree) if routine.name.end_with?(ACTION_MARK)
        return action_place(@boot ? tree : tree.child(Routine.new(FIBERS), 0)) if routine.name == THREAD_MARK

        in_probe = parent.in_probe && routine.file.nil?
        Place.new(node: parent.node.child(routine, parent.line), line:, in_action: parent.in_action, in_probe:)
      end

      #: (Node) -> Place
      def action_place(node) = Place.new(node:, line: 0, in_action: true, in_probe: false)

      #: (Recorded::Frame) -> bool
      def errand?(frame) = System::Utf8.scrubbed(frame.file.to_s).match?(ERRANDS)

      # Nil for the probe's own.
      #: (Recorded::Frame) -> Routine?
      def routine_for(frame)
        file = frame.file
        return Routine.new(Routine.name_for(frame.label, nil)) if file.nil? || file.match?(BUILT_IN)
        return if file.start_with?(@probe, "(benchmark)") && !frame.label.end_with?(ACTION_MARK)

        path = file.delete_prefix(@root)
        own = file.start_with?(@root) && !path.start_with?("vendor/")
        Routine.new(Routine.name_for(frame.label, path), file: path, line: frame.line, own:)
      end
    end
  end
end
