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
        on_mixes = comparisons.select { |comparison| comparison.primary && mixes.key?(comparison.workload) }
        by_question = on_mixes.group_by do |comparison|
          [mixes.fetch(comparison.workload).mix_of, comparison.variant, comparison.metric]
        end
        by_question.map do |(workload, variant, metric), answers|
          verdicts = answers.to_h { |comparison| [mixes.fetch(comparison.workload).mix_seed, comparison.verdict] }
          new(workload:, variant:, metric:, verdicts:)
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
        return unless holds == false

        message = "The verdict on #{variant} depends on the mix of actions in #{workload}. " \
          "Give the scenario production's weights, and measure without `seeds`."
        Caveat.new(code: "seeds_disagree", message:, workload:, variant:)
      end
    end
  end
end
