# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says in words what one variant did over all workloads.
      class GeomeanSentence
        # @rbs @geomean: Analysis::Geomean
        # @rbs @findings: Analysis::Findings

        # The largest change first. One workload under several seeds gets a sentence on their agreement instead.
        #: (Analysis::Findings) -> Array[String]
        def self.all(findings)
          return [] if findings.run.experiment.workloads.any?(&:mix_of)

          geomeans = findings.geomeans.select(&:primary).sort_by { |geomean| -Math.log(geomean.ratio).abs }
          geomeans.map { |geomean| new(geomean, findings).to_s }
        end

        #: (Analysis::Geomean, Analysis::Findings) -> void
        def initialize(geomean, findings)
          @geomean = geomean
          @findings = findings
        end

        #: () -> String
        def to_s
          workloads = Numbers.count(@geomean.workloads.size, "workload")
          metric = Figures.label(@geomean.metric).delete_suffix(" per action")
          "Over #{workloads}, #{Text.safe(@geomean.variant)} changes #{metric} by #{change} " \
            "against #{Text.safe(@geomean.baseline)}, as a geometric mean: #{verdict_counts}."
        end

        private

        #: () -> String
        def change
          figures = GeomeanFigures.new(@geomean)
          figures.range ? "#{figures.change} (#{figures.range})" : figures.change
        end

        # Such as "better on 3, equivalent on 1".
        #: () -> String
        def verdict_counts
          comparisons = @geomean.workloads.flat_map { |workload| @findings.comparisons_of(workload, @geomean.variant) }
          of_metric = comparisons.select { |comparison| comparison.metric == @geomean.metric }
          counts = of_metric.map { |comparison| Ratings::Words.of(@findings, comparison) }.tally
          counts.slice(*Ratings::Words::ALL).map { |word, count| "#{word} on #{count}" }.join(", ")
        end
      end
    end
  end
end
