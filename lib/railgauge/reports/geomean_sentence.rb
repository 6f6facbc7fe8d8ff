# frozen_string_literal: true

module Railgauge
  module Reports
    # Says in words what one variant did over all workloads.
    module GeomeanSentence
      # The largest change first.
      #: (Analysis::Findings) -> Array[String]
      def self.all(findings)
        seeded = findings.run.experiment.workloads.any?(&:mix_of)
        findings.geomeans.select { |geomean| geomean.primary && !seeded }.sort_by { |geomean| -Math.log(geomean.ratio).abs }.map { |geomean| of(geomean, findings) }
      end

      # The change and its interval, for a table.
      #: (Analysis::Geomean) -> Array[String]
      def self.cells(geomean) = ["#{Numbers.change(geomean.ratio)}%", ends(geomean).then { |both| both.empty? ? "" : "[#{both.join(", ")}]" }]

      #: (Analysis::Geomean, Analysis::Findings) -> String
      def self.of(geomean, findings)
        verdicts = geomean.workloads.filter_map { |name| findings.comparisons_of(name, geomean.variant).find { |each| each.metric == geomean.metric }&.verdict }.tally
        range = " (#{ends(geomean).join(" to ")}%)" if geomean.low
        "Over #{Numbers.count(geomean.workloads.size, "workload")}, #{Text.safe(geomean.variant)} changes #{Figures.label(geomean.metric).delete_suffix(" per action")} by " \
          "#{Numbers.change(geomean.ratio)}%#{range} against #{Text.safe(geomean.baseline)}, as a geometric mean: " \
          "#{Comparison::VERDICTS.filter_map { |verdict| verdicts[verdict]&.then { |count| "#{verdict} on #{count}" } }.join(", ")}."
      end

      #: (Analysis::Geomean) -> Array[String]
      def self.ends(geomean) = [geomean.low, geomean.high].compact.map { |ratio| Numbers.change(ratio) }
      private_class_method :of, :ends
    end
  end
end
