# frozen_string_literal: true

module Railgauge
  module Analysis
    # Whether one primary verdict holds under every mix that `seeds` asked for.
    class Agreement < Value
      # The workload as written.
      attr_reader :workload #: String
      attr_reader :variant #: String
      attr_reader :metric #: String
      # By seed.
      attr_reader :verdicts #: Hash[Integer, String]

      #: (Experiment, Array[Comparison]) -> Array[Agreement]
      def self.all(experiment, comparisons)
        mixes = experiment.workloads.select(&:mix_of).to_h { |workload| [workload.name, workload] }
        groups = comparisons.select { |each| each.primary && mixes.key?(each.workload) }.group_by { |each| [mixes.fetch(each.workload).mix_of, each.variant, each.metric] }
        groups.map do |(workload, variant, metric), group|
          new(workload:, variant:, metric:, verdicts: group.to_h { |each| [mixes.fetch(each.workload).mix_seed, each.verdict] })
        end
      end

      # Nil where the mixes differ only in that some are inconclusive.
      #: () -> bool?
      def holds
        decided = verdicts.values - ["inconclusive"]
        return false if decided.uniq.size > 1

        true if decided.size == verdicts.size
      end

      #: () -> Caveat?
      def caveat
        Caveat.new(code: "seeds_disagree", workload:, variant:, message: "The verdict on #{variant} depends on the mix of actions in #{workload}.") if holds == false
      end
    end
  end
end
