# frozen_string_literal: true

module Railgauge
  module Profiles
    # Where one variant of a workload spends its time, bytes, objects and GC, for each action.
    class Profile < Value
      defaults calls: {}, findings: [], caveats: [], slowdowns: {}, headroom: nil, sources: {}, fencing: nil
      defaults holders: nil, loading: nil

      # What Ruby gives as the file of code that has none, such as "(eval)" or "-e".
      NO_PATH = /\A[(<-]/ #: Regexp

      attr_reader :workload #: Workload
      attr_reader :variant #: String
      # What the costs are for each one of: "action", "iteration" or "start-up".
      attr_reader :unit #: String
      attr_reader :count #: Integer
      attr_reader :tree #: Node
      attr_reader :ledger #: Ledger
      # The costs that were measured.
      attr_reader :costs #: Array[Symbol]
      # By routine.
      attr_reader :calls #: Hash[String, Float]
      attr_reader :findings #: Array[Finding]
      attr_reader :caveats #: Array[Caveat]
      # By recorder, its trial's time over that of a plain one beside it.
      attr_reader :slowdowns #: Hash[String, Float]
      # The time with the GC off, against that with it on.
      attr_reader :headroom #: Comparison?
      # The text of the program's own files that have a cost, by path.
      attr_reader :sources #: Hash[String, String]
      attr_reader :fencing #: Analysis::Fencing?
      # The largest first. Nil unless they were looked for.
      attr_reader :holders #: Array[Holder]?
      # Of a boot.
      attr_reader :loading #: Recorded::Loading?

      # The mean of several profiles of one variant.
      #: (Array[Profile]) -> Profile
      def self.mean(profiles)
        tree = Node.averaged(profiles.map(&:tree), count: profiles.size)
        profiles.fetch(0).with(
          tree:,
          ledger: Ledger.new(tree),
          costs: profiles.map(&:costs).reduce(:&),
          caveats: profiles.flat_map(&:caveats).uniq(&:code),
          sources: profiles.map(&:sources).reduce(:merge)
        )
      end

      #: () -> Reports::Prose::FenceNotes
      def fence_notes = Reports::Prose::FenceNotes.new([fencing].compact)

      # Every measured cost, with zero where there is none.
      #: (Costs::t) -> Costs::t
      def filled(some) = costs.to_h { |cost| [cost, some.fetch(cost, 0.0)] }

      #: () -> Costs::t
      def totals = filled(tree.total)

      # The costs that get a table in the terminal and a file of stacks.
      #: () -> Array[Symbol]
      def ranked_costs = costs & [*Costs::MAIN, :retained_bytes]

      # For formats that take no fractions: a cost over all the profiled actions, with time in nanoseconds.
      #: (Costs::t, Symbol) -> Integer
      def whole_number(amounts, cost)
        scale = (Units.of(cost) == "s") ? 1e9 : 1.0
        (amounts.fetch(cost, 0.0) * scale * count).round
      end

      #: (String?) -> String?
      def absolute(file)
        return file if file.nil? || file.match?(NO_PATH)

        File.absolute_path(file, workload.root)
      end
    end
  end
end
