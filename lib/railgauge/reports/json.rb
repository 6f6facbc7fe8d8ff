# frozen_string_literal: true

require "json"

module Railgauge
  module Reports
    # The report for programs, in seconds and bytes. Fields may be added, but those here keep their meaning.
    class Json
      FORMAT = 1 #: Integer
      # Every comparison has these, as null if need be. Any other field with no value is left out.
      COMPARISON_FIELDS = %i[
        workload baseline variant metric primary unit baseline_value variant_value ratio low high rounds verdict
      ].freeze #: Array[Symbol]

      PERCENTILE_FIELDS = (COMPARISON_FIELDS - %i[metric primary unit verdict]).freeze #: Array[Symbol]

      # @rbs!
      #   interface _Collection
      #     def empty?: () -> bool
      #   end

      # @rbs @findings: Analysis::Findings
      # @rbs @plan: Plan

      # Any command's JSON, as it is printed. The data may hold Values.
      #: (_ToJson) -> String
      def self.text(data)
        valid_data = JsonData.cleaned(data) { |text| System::Utf8.scrubbed(text) }
        # Versions of the json gem differ in how they write what is empty.
        text = JSON.pretty_generate(valid_data).gsub(/\[\s*\n\s*\]/, "[]").gsub(/\{\s*\n\s*\}/, "{}")
        "#{escape_unsafe(text)}\n"
      end

      #: (Comparison?) -> json
      def self.comparison(comparison) = comparison&.to_h&.slice(*COMPARISON_FIELDS)

      # JSON lets some control characters through unescaped, and this too may be read on a terminal.
      #: (String) -> String
      def self.escape_unsafe(text)
        text.gsub(Text::UNSAFE) { |character| (character == "\n") ? character : format("\\u%04x", character.ord) }
      end
      private_class_method :escape_unsafe

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
        @plan = findings.run.plan
      end

      # docs/report.schema.json describes each field.
      #: () -> String
      def to_s
        hosts = @findings.rounds_by_host.map { |rounds| rounds.fetch(0).host.merge("rounds" => rounds.size) }
        report = {
          format: FORMAT,
          name: experiment.name,
          complete: @findings.complete,
          verdicts: JsonVerdicts.of(@findings),
          comparisons: @findings.comparisons,
          caveats: @findings.caveats,
          level: @plan.level,
          margin: experiment.margin,
          margins: unless_empty(experiment.margins),
          looks: @plan.looks,
          seed: experiment.seed,
          railgauge_version: @plan.railgauge_version,
          host: @plan.host,
          workloads: @findings.workloads.map { |summary| JsonWorkload.of(@findings, summary) },
          descriptions: @findings.descriptions,
          percentiles: unless_empty(percentiles),
          actions: @findings.actions,
          seeds: @findings.agreements.map { |agreement| agreement.to_h.merge(holds: agreement.holds) },
          geomeans: @findings.geomeans,
          growth: @findings.growth,
          differences:,
          **JsonChanges.of(@findings),
          command: unless_empty(@plan.command),
          imported_from: @plan.imported_from,
          hosts: unless_empty(hosts),
          shard: @plan.shard,
          shards: @plan.shards
        }
        Json.text(report.compact)
      end

      private

      #: () -> Experiment
      def experiment = @plan.experiment

      #: () -> Array[Hash[Symbol, top]]
      def percentiles
        rows = @findings.workloads.flat_map { |workload| @findings.percentiles_on(workload.name) }.flat_map(&:rows)
        rows.map { |row| row.comparison.to_h.slice(*PERCENTILE_FIELDS).merge(percent: row.percent) }
      end

      # Nil if no workload's work was checked, since an empty list says that it was the same.
      #: () -> Array[Difference]?
      def differences
        checked = @findings.workloads.filter_map { |workload| @findings.run.differences_of(workload.name) }
        checked.flatten unless checked.empty?
      end

      #: [T < _Collection] (T) -> T?
      def unless_empty(collection) = collection.empty? ? nil : collection
    end
  end
end
