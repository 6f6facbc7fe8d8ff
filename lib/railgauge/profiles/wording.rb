# frozen_string_literal: true

module Railgauge
  module Profiles
    # The sentences of a profile or an explanation, which the terminal and the page share.
    class Wording
      # @rbs @profile: Profile
      # @rbs @totals: Costs::t

      #: (Explanation) -> Array[String]
      def self.explained(explanation)
        variant = explanation.variant
        largest = explanation.changes.first
        function = explanation.native&.to_a&.first
        compared = "#{variant.variant} against #{explanation.baseline.variant} on #{variant.workload.name}"
        [
          largest ? "#{largest.name} changes most." : "No method changes by more than the sampling noise.",
          (of_function(function) if function),
          "#{compared}, for each #{variant.unit}: #{Units.summary(explanation.totals, signed: true)}.",
          "These are means over #{explanation.rounds} profiled rounds, and no verdict. " \
            "Changes within the noise are not listed."
        ].compact
      end

      #: (NativeChanges::Change) -> String
      def self.of_function(function)
        sentence = "Of the C functions, #{function.name} changes most."
        return sentence if function.baseline.positive? && function.variant.positive?

        "#{sentence} Only one Ruby runs it, so the other may have it inlined or under another name."
      end
      private_class_method :of_function

      #: (Profile) -> void
      def initialize(profile)
        @profile = profile
        @totals = profile.totals
      end

      #: () -> Array[String]
      def sentences = [headline, jobs, waiting, native_bytes, survivors, holder, headroom, slowdown].compact

      #: () -> Array[String]
      def findings
        @profile.findings.map do |finding|
          times = finding.times
          frequency = "#{Reports::Numbers.digits(times)} times; " if times
          cost = "#{Units.summary(finding.cost)} for each #{@profile.unit}"
          "#{finding.file}:#{finding.line}: #{finding.message} (#{frequency}#{cost})"
        end
      end

      private

      #: (Symbol) -> Float
      def total(cost) = @totals.fetch(cost, 0.0)

      #: (Symbol) -> String
      def total_text(cost) = Units.text(cost, total(cost))

      #: () -> String
      def headline
        "Each #{@profile.unit} of #{@profile.workload.name} under #{@profile.variant} costs #{Units.summary(@totals)}."
      end

      #: () -> String?
      def jobs
        entry = @profile.ledger.entries[TreeBuilder::JOBS]
        return unless entry

        of_jobs = @totals.to_h { |cost, _amount| [cost, entry.amount(:total, cost)] }
        of_requests = @totals.to_h { |cost, amount| [cost, [amount - of_jobs.fetch(cost), 0.0].max.to_f] }
        "Its requests take #{Units.summary(of_requests)}. Its jobs take #{Units.summary(of_jobs)}."
      end

      #: () -> String?
      def waiting
        "#{total_text(:idle_s)} of that time is spent waiting." if total(:idle_s) > total(:wall_s) / 100
      end

      #: () -> String?
      def native_bytes
        return if total(:native_bytes) < 1

        "Native libraries take another #{total_text(:native_bytes)}, which brings no GC nearer."
      end

      #: () -> String?
      def survivors
        return unless @totals.key?(:retained_objects)

        "#{total_text(:retained_objects)} objects and #{total_text(:retained_bytes)} of each survive a full GC."
      end

      #: () -> String?
      def holder
        holders = @profile.holders
        return unless holders

        largest = holders.first
        return "Nothing in Ruby's heap keeps growing." unless largest

        "`#{largest.path}` keeps growing, by #{Units.text(:bytes, largest.bytes)} for each #{@profile.unit}."
      end

      #: () -> String?
      def headroom
        comparison = @profile.headroom
        return unless comparison

        change = Reports::Figures.new(comparison).change_with_range
        sentence = "GC headroom: with the GC off, the time changes by #{change}."
        comparison.worse? ? "#{sentence} Fresh memory costs more here than collecting does." : sentence
      end

      #: () -> String?
      def slowdown
        factors = @profile.slowdowns.map do |recorder, factor|
          "#{format("%.2f", factor)} times as long for #{Recorders::SUBJECTS.fetch(recorder)}"
        end
        "Under the profiler, the work took #{factors.join(", and ")}." if factors.any?
      end
    end
  end
end
