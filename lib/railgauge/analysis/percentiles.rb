# frozen_string_literal: true

module Railgauge
  module Analysis
    # A variant against its baseline at each percentile of the actions' times. These get no verdict.
    class Percentiles < Value
      # One percentile, with the figures that a comparison has.
      class Row < Value
        attr_reader :percent #: Integer
        attr_reader :comparison #: Comparison
      end

      attr_reader :workload #: String
      attr_reader :baseline #: String
      attr_reader :variant #: String
      # From 0 to 100, as far as the trials have them.
      attr_reader :rows #: Array[Row]

      # One for each variant that has such readings.
      #: (Run, String) -> Array[Percentiles]
      def self.all(run, workload)
        rounds = run.rounds_of(workload)
        read = Metric::SPREAD.keys & Round.metrics_in(rounds)
        spread = Metric::SPREAD.slice(*read)
        run.experiment.candidates.map(&:name).filter_map do |variant|
          names = {workload:, baseline: run.experiment.baseline_of(variant), variant:}
          rows = spread.filter_map do |name, percent|
            pairing = Pairing.new(run.plan, rounds, variant, Metric.new(name:, label: name, unit: "s"))
            next if pairing.size.zero?

            unjudged = {metric: name, unit: "s", primary: false, verdict: "inconclusive"}
            Row.new(percent:, comparison: Comparison.new(**names, **unjudged, **pairing.figures))
          end
          new(**names, rows:) if rows.any?
        end
      end
    end
  end
end
