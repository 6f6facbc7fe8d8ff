# frozen_string_literal: true

module Railgauge
  module Profiles
    # Where one variant of a workload spends its time, bytes, objects and GC, for each action.
    class Profile < Value
      defaults calls: {}, findings: [], caveats: [], slowdowns: {}, headroom: nil, sources: {}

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

      # Every measured cost, with zero where there is none.
      #: (Hash[Symbol, Float]) -> Hash[Symbol, Float]
      def filled(some) = costs.to_h { |cost| [cost, some.fetch(cost, 0.0)] }

      #: () -> Hash[Symbol, Float]
      def totals = filled(tree.total)

      #: (String?) -> String?
      def absolute(file) = file && (file.match?(/\A[(<-]/) ? file : File.absolute_path(file, workload.root))
    end
  end
end
