# frozen_string_literal: true

module Railgauge
  module Reports
    # One entry under `workloads` in the JSON report, where its fields come in this order.
    class JsonWorkload < Value
      # One entry under its `variants`.
      class VariantEntry < Value
        attr_reader :name #: String
        # Passed on unread, with any keys that this release does not know.
        attr_reader :setup #: json_object?
        attr_reader :cell #: Hash[String, String]?
        attr_reader :counters #: Hash[String, Float]?
      end

      defaults users: nil, rate: nil, p99: nil, keep_alive: nil, bootsnap: nil

      attr_reader :name #: String
      attr_reader :kind #: String
      attr_reader :mode #: String
      attr_reader :unit #: String
      attr_reader :schedule #: String?
      attr_reader :complete #: bool
      attr_reader :rounds #: Integer
      attr_reader :voided #: Integer
      attr_reader :seconds #: Float
      attr_reader :users #: Integer?
      attr_reader :rate #: Float?
      attr_reader :p99 #: Float?
      attr_reader :keep_alive #: bool?
      attr_reader :bootsnap #: String?
      attr_reader :error #: String?
      attr_reader :actions #: Integer?
      attr_reader :warmup #: Integer?
      attr_reader :revision #: String?
      attr_reader :variants #: Array[VariantEntry]
      attr_reader :guard #: String?
      attr_reader :refusals #: Array[JsonRefusal]?
      attr_reader :work_checked #: bool

      #: (Analysis::Findings, Analysis::Summary) -> JsonWorkload
      def self.of(findings, summary)
        run = findings.run
        # An import's pilot only carries its set-ups.
        pilot = summary.pilot unless run.plan.imported_from
        new(
          **summary.to_h.slice(*fields),
          **summary.settings,
          error: run.failure_of(summary.name)&.cause,
          actions: pilot&.actions,
          warmup: pilot&.warmup,
          revision: pilot&.revision,
          variants: run.experiment.variants.map { |variant| variant_entry(findings, summary, variant) },
          guard: summary.fencing.guard,
          refusals: JsonRefusal.all(summary.fencing),
          work_checked: !run.differences_of(summary.name).nil?
        )
      end

      #: (Analysis::Findings, Analysis::Summary, Variant) -> VariantEntry
      def self.variant_entry(findings, summary, variant)
        setup = summary.pilot&.setups&.fetch(variant.name, nil)
        cell = variant.cell if variant.cell.any?
        counters = findings.counters_of(summary.name, variant.name)
        VariantEntry.new(name: variant.name, setup:, cell:, counters: counters.empty? ? nil : counters)
      end
      private_class_method :variant_entry
    end
  end
end
