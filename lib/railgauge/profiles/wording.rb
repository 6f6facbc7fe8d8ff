# frozen_string_literal: true

module Railgauge
  module Profiles
    # The sentences of a profile, which the terminal and the page share.
    class Wording
      RECORDERS = {"memory" => "bytes, objects and GC", "time" => "time", "calls" => "calls"}.freeze #: Hash[String, String]

      # @rbs @profile: Profile

      #: (Explanation) -> Array[String]
      def self.explained(explanation)
        variant = explanation.variant
        subject = "#{variant.variant} against #{explanation.baseline.variant} on #{variant.workload.name}, for each #{variant.unit}: #{Units.summary(explanation.totals, signed: true)}."
        top = explanation.changes.first
        [
          top ? "#{top.routine.name} changes most." : "No method changes by more than the sampling noise.", subject,
          "These are means over #{explanation.rounds} profiled rounds, and no verdict. Changes within the noise are not listed."
        ]
      end

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
      end

      #: () -> Array[String]
      def sentences
        totals = @profile.totals
        [
          "Each #{@profile.unit} of #{@profile.workload.name} under #{@profile.variant} costs #{Units.summary(totals)}.",
          (["#{Units.text(:idle_s, totals.fetch(:idle_s))} of that time is spent waiting."] if totals[:idle_s].to_f > totals[:wall_s].to_f / 100),
          (["Native libraries take another #{Units.text(:native_bytes, totals.fetch(:native_bytes))}, which brings no GC nearer."] if totals[:native_bytes].to_f >= 1),
          totals[:retained_objects]&.then { |count| "#{Units.text(:objects, count)} objects and #{Units.text(:bytes, totals.fetch(:retained_bytes))} of each survive a full GC." },
          headroom, slowdown
        ].flatten.compact
      end

      #: () -> Array[String]
      def findings
        @profile.findings.map do |finding|
          "#{finding.file}:#{finding.line}: #{finding.message} (#{finding.times&.then { |times| "#{Reports::Numbers.digits(times)} times; " }}#{Units.summary(finding.cost)} for each #{@profile.unit})"
        end
      end

      private

      #: () -> String?
      def headroom
        figures = Reports::Figures.new(@profile.headroom || (return nil))
        "GC headroom: with the GC off, the time changes by #{figures.change}#{figures.range&.then { |range| " (#{range})" }}." \
          "#{" Fresh memory costs more here than collecting does." if @profile.headroom&.worse?}"
      end

      #: () -> String?
      def slowdown
        factors = @profile.slowdowns.map { |kind, factor| "#{format("%.2f", factor)} times as long for #{RECORDERS.fetch(kind)}" }
        "Under the profiler, the work took #{factors.join(", and ")}." if factors.any?
      end
    end
  end
end
