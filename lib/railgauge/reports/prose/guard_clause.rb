# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # Says how a guard gave way, such as "checkout takes 5.00 ms in place of 2.00 ms".
      class GuardClause
        # What the metrics that count call one thing, and several.
        NOUNS = {
          "queries" => %w[query queries], "outside_calls" => ["outside call", "outside calls"]
        }.freeze #: Hash[String, Array[String]]

        # @rbs @reading: Analysis::Verdicts::GuardReading
        # @rbs @per: String
        # @rbs @figures: Figures

        # A bare path reads badly in a sentence.
        #: (String?) -> String
        def self.subject(action)
          return "it" unless action

          Text.safe(action.start_with?("/") ? "GET #{action}" : action)
        end

        #: (Comparison, ?subject: String) -> String
        def self.count(comparison, subject: "it")
          counts = [comparison.baseline_value, comparison.variant_value]
          before, after = counts.map { |count| format("%g", count.round(1)) }
          singular, plural = NOUNS.fetch(comparison.metric)
          "#{subject} makes #{after} #{(after == "1") ? singular : plural} in place of #{before}"
        end

        #: (Analysis::Verdicts::GuardReading, per: String) -> void
        def initialize(reading, per:)
          @reading = reading
          @per = per
          @figures = Figures.new(reading.comparison, per:)
        end

        #: () -> String
        def to_s
          return loss if @reading.proven?

          "it seems that #{loss}, which #{Numbers.count(@reading.comparison.rounds, "round")} could not settle"
        end

        private

        #: () -> String
        def subject = GuardClause.subject(@reading.guard.action)

        #: () -> String
        def jobs = @reading.action ? "the jobs of #{subject}" : "its jobs"

        #: () -> String
        def loss
          before, after = @figures.values
          case @reading.guard.metric.name
          when *NOUNS.keys then GuardClause.count(@reading.comparison, subject:)
          when "time" then "#{subject} takes #{after} in place of #{before}"
          when "job_time" then "#{jobs} take #{@figures.size} more time (#{after} an #{@per} in place of #{before})"
          when Metric::TIME_WITH_JOBS then "with its jobs #{subject} takes #{after} in place of #{before}"
          when Figures::GROWTH then "its memory grows by #{after} a million #{@per}s in place of #{before}"
          else "its #{@figures.label} is #{after} in place of #{before}"
          end
        end
      end
    end
  end
end
