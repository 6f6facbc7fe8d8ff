# frozen_string_literal: true

module Railgauge
  module Reports
    # The report for people: sentences first, then tables, the proof of each setting, and the caveats.
    class Terminal
      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      #: () -> String
      def to_s
        blocks = [headlines, *tables, Setups.new(@findings).lines, Counters.new(@findings).lines, legend, caveats]
        "#{blocks.reject(&:empty?).map { |lines| lines.join("\n") }.join("\n\n")}\n"
      end

      private

      #: () -> Experiment
      def experiment = @findings.run.experiment

      #: () -> Array[String]
      def headlines = Headlines.new(@findings).to_a.flat_map { |sentence| Text.wrap(sentence) }

      #: () -> Array[Array[String]]
      def tables
        return experiment.candidates.map { |variant| Overview.new(@findings, variant.name).lines } if Overview.wanted?(@findings)

        variants = experiment.candidates + experiment.loners
        @findings.workloads.flat_map do |workload|
          variants.map { |variant| Table.new(@findings, workload, variant.name).lines + ActionTable.new(@findings, workload.name, variant.name).lines }
        end
      end

      #: () -> Array[String]
      def legend = Text.wrap([Legend.of(@findings), ("The other formats have every metric." if Overview.wanted?(@findings))].join(" "), rest: "")

      #: () -> Array[String]
      def caveats
        lines = @findings.caveat_messages.flat_map { |message| Text.wrap(message, first: "  - ", rest: "    ") }
        lines.empty? ? [] : ["Caveats:", *lines]
      end
    end
  end
end
