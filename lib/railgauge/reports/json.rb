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

      # @rbs @findings: Analysis::Findings

      #: (Analysis::Findings) -> void
      def initialize(findings)
        @findings = findings
      end

      #: () -> Hash[Symbol, untyped]
      def to_h
        plan = @findings.run.plan
        {
          format: FORMAT, name: plan.experiment.name, complete: @findings.complete,
          comparisons: @findings.comparisons.map { |each| comparison(each) },
          caveats: @findings.caveats.map { |caveat| {code: caveat.code, message: caveat.message}.merge(caveat.to_h.compact) },
          level: plan.level, margin: plan.experiment.margin, **{margins: plan.experiment.margins}.reject { |_, own| own.empty? }, looks: plan.looks, seed: plan.experiment.seed,
          railgauge_version: plan.railgauge_version, host: plan.host,
          workloads: @findings.workloads.map { |summary| workload(summary) },
          descriptions: @findings.descriptions.map { |description| description.to_h.compact },
          actions: @findings.actions.map { |figures| action(figures) },
          seeds: @findings.agreements.map { |agreement| agreement.to_h.merge(holds: agreement.holds) },
          geomeans: @findings.geomeans.map(&:to_h), growth: @findings.growth.map { |growth| growth.to_h.compact },
          **{command: plan.command.any? ? plan.command : nil, imported_from: plan.imported_from, hosts: @findings.hosts.then { |all| all if all.any? }, shard: plan.shard, shards: plan.shards}.compact
        }
      end

      #: () -> String
      def to_s = Json.text(to_h)

      # JSON lets some control characters through unescaped, and this too may be read on a terminal.
      #: (Hash[Symbol, untyped]) -> String
      def self.text(data)
        text = JSON.pretty_generate(plain(data)).gsub(/\[\s*\n\s*\]/, "[]").gsub(/\{\s*\n\s*\}/, "{}")
        "#{text.gsub(Text::UNSAFE) { |character| (character == "\n") ? character : format("\\u%04x", character.ord) }}\n"
      end

      # JSON has no NaN, no Infinity and no invalid UTF-8, and one of them must not cost the whole report.
      #: (untyped) -> untyped
      def self.plain(value)
        case value
        when Hash then value.to_h { |key, inner| [System::Utf8.scrubbed(key.to_s), plain(inner)] }
        when Array then value.map { |inner| plain(inner) }
        when Float then value if value.finite?
        when String then System::Utf8.scrubbed(value)
        else value
        end
      end

      private

      #: (Comparison) -> Hash[Symbol, untyped]
      def comparison(comparison) = comparison.to_h.slice(*COMPARISON_FIELDS).merge(comparison.to_h.compact)

      #: (Analysis::ActionFigures) -> Hash[Symbol, untyped]
      def action(figures)
        figures.to_h.merge(comparisons: figures.comparisons.map { |each| comparison(each) }, descriptions: figures.descriptions.map { |each| each.to_h.compact })
      end

      #: (Analysis::Summary) -> Hash[Symbol, untyped]
      def workload(summary)
        pilot = summary.pilot unless @findings.run.plan.imported_from
        variants = @findings.run.experiment.variants.map { |variant| variant(summary, variant) }
        summary.to_h.except(:pilot, :settings).merge(**summary.settings, error: @findings.run.failure_of(summary.name)&.cause, actions: pilot&.actions, warmup: pilot&.warmup, revision: pilot&.revision, variants:).compact
      end

      #: (Analysis::Summary, Variant) -> Hash[Symbol, untyped]
      def variant(summary, variant)
        maps = {cell: variant.cell, counters: @findings.counters_of(summary.name, variant.name)}.reject { |_, map| map.empty? }
        {name: variant.name, setup: summary.pilot&.setups&.[](variant.name), **maps}.compact
      end
    end
  end
end
