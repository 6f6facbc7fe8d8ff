# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # What a first sentence says of a variant's jobs: that work has moved, or that they take another time.
      class JobClauses
        # With more, the whole mix speaks for them.
        MOST_ACTIONS = 2 #: Integer
        # The metrics that speak for the requests as a whole.
        OF_REQUESTS = %w[time throughput].freeze #: Array[String]
        # Those that hold the work of jobs.
        WITH_JOBS = [*Analysis::Verdicts::Guards::OF_JOBS, "cpu_time"].freeze #: Array[String]

        # @rbs @findings: Analysis::Findings
        # @rbs @overall: Analysis::Verdicts::Overall

        # Of things that are said of actions and of the whole mix, the fewest that tell it all.
        #: [T < _OfAction] (Array[T]) -> Array[T]
        def self.fewest(items)
          of_actions, of_the_mix = items.partition(&:action)
          (of_the_mix.empty? || of_actions.size.between?(1, MOST_ACTIONS)) ? of_actions : of_the_mix
        end

        # @rbs!
        #   interface _OfAction
        #     def action: () -> String?
        #   end

        #: (Analysis::Findings, Analysis::Verdicts::Overall) -> void
        def initialize(findings, overall)
          @findings = findings
          @overall = overall
        end

        #: () -> Array[String]
        def moves
          JobClauses.fewest(@overall.moves).map do |move|
            amount = Numbers.quantity(move.seconds.abs, "s")
            "#{GuardClause.subject(move.action)} moves #{amount}#{" an action" unless move.action} #{move.direction}"
          end
        end

        # The variant's differences in work, without the other jobs that a move has brought.
        #: () -> Array[Difference]
        def other_differences
          moved = @overall.moves.map(&:action)
          @overall.differences.reject do |difference|
            difference.kind == "jobs" && (moved == [nil] || moved.include?(difference.action))
          end
        end

        # A clear change in job time, of which no move or guard tells.
        #: () -> String?
        def change
          comparisons = @findings.comparisons_of(@overall.workload, @overall.variant)
          job_time = comparisons.find { |comparison| comparison.metric == "job_time" }
          return if job_time.nil? || job_time.primary || !job_time.changed?
          return if @overall.moves.any? || told_guards.any?(&:of_jobs?)

          figures = Figures.new(job_time)
          return "it adds #{figures.size} an action in jobs" unless job_time.ratio

          "its jobs take #{figures.size} #{job_time.worse? ? "more" : "less"} time (#{figures.size_range})"
        end

        # What goes before the primary finding, where the jobs alone are worse.
        #: (Comparison) -> String?
        def preface(deciding)
          return unless OF_REQUESTS.include?(deciding.metric) && !deciding.changed? && only_jobs_lose?

          deciding.conclusive? ? "its requests are unchanged, as " : "its requests show no clear change, as "
        end

        private

        #: () -> Array[Analysis::Verdicts::GuardReading]
        def told_guards = @overall.loss? ? @overall.broken_guards : @overall.likely_losses

        #: () -> bool
        def only_jobs_lose?
          return false if @overall.moves.any? || @overall.broken_guards.none?(&:of_jobs?)

          (@overall.broken_guards + @overall.likely_losses).all? { |one| WITH_JOBS.include?(one.guard.metric.name) }
        end
      end
    end
  end
end
