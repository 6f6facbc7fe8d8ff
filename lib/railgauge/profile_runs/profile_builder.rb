# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Makes a profile of what one variant's recorders gave.
    class ProfileBuilder
      # @rbs!
      #   type outputs = Array[Profiles::RecorderOutput]

      # Where the program's files were, as its stacks name them.
      attr_reader :root #: String

      # @rbs @slot: Staging::Slot
      # @rbs @count: Integer
      # @rbs @options: Options
      # @rbs @time: outputs
      # @rbs @memory: outputs
      # @rbs @calls: outputs
      # @rbs @ractor: bool

      # `outputs` has, by recorder, what each process gave for `count` actions.
      #: (Staging::Slot, Hash[String, outputs], count: Integer, options: Options) -> void
      def initialize(slot, outputs, count:, options:)
        @slot = slot
        @root = File.realpath(slot.root)
        @count = count
        @options = options
        @time = started(outputs, Profiles::Recorders::TIME)
        @calls = started(outputs, Profiles::Recorders::CALLS)

        # If a Ractor stopped one process's profiler, the others would give only part of the cost.
        memory = started(outputs, Profiles::Recorders::MEMORY)
        @ractor = memory.any?(&:ractor)
        @memory = @ractor ? [] : memory
      end

      #: () -> Profiles::Profile
      def build
        tree = merged_tree
        ledger = Profiles::Ledger.new(tree)
        refuse_empty_profile if ledger.empty?

        Profiles::Profile.new(
          workload: @slot.workload, variant: @slot.name, unit:, count: @count, tree:, ledger:, costs:, calls:, caveats:,
          sources: Profiles::Sources.read(ledger, root:)
        )
      end

      private

      #: (Hash[String, outputs], String) -> outputs
      def started(outputs, recorder) = outputs[recorder].to_a.select(&:started?)

      #: (Profiles::RecorderOutput) -> Profiles::TreeBuilder
      def tree_builder(output)
        Profiles::TreeBuilder.new(output, root:, probe: ProbeClient::Channel::FOLDER, boot: @options.boot)
      end

      #: () -> Profiles::Node
      def merged_tree
        time_trees = @time.map { |output| tree_builder(output).time_tree }
        memory_trees = @memory.map { |output| tree_builder(output).memory_tree }
        Profiles::Node.averaged(time_trees + memory_trees, count: @count)
      end

      #: () -> bot
      def refuse_empty_profile
        hint = "give it more work, or more actions"
        hint = "it starts a Ractor, which stops the allocation profiler" if @ractor
        raise MeasureError.new("the profile of #{@slot.workload.name} is empty: no sample fell in its code", hint:)
      end

      #: () -> String
      def unit = @options.boot ? "start-up" : @slot.workload.unit

      #: () -> Array[Symbol]
      def costs = Profiles::Costs.measured(time: @time.any?, memory: @memory.any?, retained: @options.retained)

      # By routine, for each action.
      #: () -> Hash[String, Float]
      def calls
        totals = {} #: Hash[String, Float]
        @calls.each do |output|
          totals.merge!(tree_builder(output).call_counts) { |_, so_far, more| so_far + more }
        end
        totals.transform_values { |times| times / @count }
      end

      #: () -> Array[Caveat]
      def caveats = memory_caveats | (@time.any?(&:full) ? [AllocationCaveats::FULL] : [])

      #: () -> Array[Caveat]
      def memory_caveats
        return [AllocationCaveats::RACTOR] if @ractor

        AllocationCaveats.new(@memory.filter_map(&:allocations), count: @count, sampled: @options.sampled?).to_a
      end
    end
  end
end
