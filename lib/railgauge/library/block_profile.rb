# frozen_string_literal: true

module Railgauge
  module Library
    # Profiles a block within this process.
    module BlockProfile
      RUNS = 1..10_000 #: Range[Integer]
      RECORDERS = [Profiles::Recorders::TIME, Profiles::Recorders::MEMORY].freeze #: Array[String]

      # The block runs once to warm up, and then for about a second, or `runs` times, under each recorder.
      #: (runs: Integer?, exact: bool) { () -> void } -> Profiles::Profile
      def self.of(runs:, exact:, &block)
        runs_in_a_second = Stopwatch.warm_up(RUNS, &block)
        count = runs || runs_in_a_second
        # Both recorders go through this one place, so that the second finds its caches warm.
        repeated = -> { count.times { yield } }
        time = BlockRecorder.record_time { repeated.call }
        memory = BlockRecorder.record_memory(exact:) { repeated.call }

        costs = Profiles::Costs.measured(time: !time.nil?, memory: !memory.nil?, retained: false)
        profile_of(merged_tree(time, memory, count), costs, count)
      end

      #: (Profiles::RecorderOutput?, Profiles::RecorderOutput?, Integer) -> Profiles::Node
      def self.merged_tree(time, memory, count)
        trees = [] #: Array[Profiles::Node]
        trees << BlockRecorder.tree_builder(time).time_tree if time
        trees << BlockRecorder.tree_builder(memory).memory_tree if memory
        Profiles::Node.averaged(trees, count:)
      end

      #: (Profiles::Node, Array[Symbol], Integer) -> Profiles::Profile
      def self.profile_of(tree, costs, count)
        ledger = Profiles::Ledger.new(tree)
        raise MeasureError, ["the profile is empty.", *caveats.map(&:message)].join(" ") if ledger.empty?

        Profiles::Profile.new(
          workload: Workload.new(name: "the block", root: Dir.pwd), variant: RUBY_DESCRIPTION[/\A\S+ [\d.]+/],
          unit: "run", count:, tree:, ledger:, costs:, caveats:,
          findings: Profiles::Inspection.new(tree, ledger).findings([], actions: count),
          sources: Profiles::Sources.read(ledger, root: Dir.pwd)
        )
      end

      #: () -> Array[Caveat]
      def self.caveats
        RECORDERS.filter_map do |recorder|
          problem = BlockRecorder.problem_with(recorder)
          next unless problem

          Caveat.new(code: "no_#{recorder}_profile", message: "There is no profile of #{recorder}: #{problem}.")
        end
      end

      private_class_method :merged_tree, :profile_of, :caveats
    end
  end
end
