# frozen_string_literal: true

module Railgauge
  module Reports
    module Prose
      # The clauses that stand against a primary result: moved or other work, guards, the round trip, and doubts.
      class Objections
        # Of guards, and of differences. The tables have the rest.
        MOST_NAMED = 3 #: Integer
        DIFFERING = {
          "status" => "answers with another status",
          "body" => "answers with another body",
          "writes" => "writes other rows",
          "jobs" => "enqueues other jobs",
          "mail" => "sends other mail",
          "outside" => "makes other outside calls",
          "value" => "gives another result"
        }.freeze #: Hash[String, String]

        # @rbs @findings: Analysis::Findings
        # @rbs @overall: Analysis::Verdicts::Overall
        # @rbs @workload: Workload
        # @rbs @jobs: JobClauses

        #: (Analysis::Findings, Analysis::Verdicts::Overall, Workload) -> void
        def initialize(findings, overall, workload)
          @findings = findings
          @overall = overall
          @workload = workload
          @jobs = JobClauses.new(findings, overall)
        end

        # Once a guard or other work has overruled the primary metric, doubts about it would change no decision.
        #: () -> Array[String]
        def to_a
          overruling = moves + losses + round_trip + differences
          moot = @overall.different? || @overall.verdict == "mixed"
          moot ? overruling : overruling + doubts
        end

        private

        # Beside a loss in the primary metric, the other clocks only repeat it.
        #: () -> Array[Analysis::Verdicts::GuardReading]
        def telling_guards
          return @overall.likely_losses unless @overall.loss?
          return @overall.broken_guards if @overall.primary.none?(&:worse?)

          @overall.broken_guards.select do |reading|
            metric = reading.guard.metric
            reading.action || metric.counted || metric.name == "job_time"
          end
        end

        #: () -> Array[String]
        def moves = shortened(@jobs.moves) { |rest| "work moves in #{Numbers.count(rest, "more action")}" }

        #: () -> Array[String]
        def losses
          of_jobs, others = telling_guards.partition(&:of_jobs?)
          told = JobClauses.fewest(of_jobs) + without_echoes(others)
          clauses = told.map { |reading| GuardClause.new(reading, per: @workload.unit).to_s }
          shortened(clauses) { |rest| "#{Numbers.count(rest, "more guard")} #{(rest == 1) ? "gives" : "give"} way" }
        end

        # A count over the whole mix only repeats that of the few actions to blame.
        #: (Array[Analysis::Verdicts::GuardReading]) -> Array[Analysis::Verdicts::GuardReading]
        def without_echoes(readings)
          counts = readings.select { |reading| reading.guard.metric.counted }
          by_metric = counts.group_by { |reading| reading.guard.metric.name }
          readings - by_metric.values.flat_map { |alike| alike.reject(&:action) - JobClauses.fewest(alike) }
        end

        #: () -> Array[String]
        def round_trip
          break_even = @findings.break_even_of(@overall)
          return [] unless break_even

          queries_named = telling_guards.any? { |reading| reading.guard.metric.name == "queries" }
          return [flip(break_even)] if queries_named

          break_even.within_reach? ? [GuardClause.count(break_even.queries), flip(break_even)] : []
        end

        #: (Analysis::Verdicts::BreakEven) -> String
        def flip(break_even)
          duration = Numbers.quantity(break_even.seconds, "s", like: 0.001)
          outcome = (break_even.verdict == "worse") ? "slower" : "faster"
          "it is #{outcome} once a round trip to the database takes #{break_even.side} #{duration}"
        end

        #: () -> Array[String]
        def differences
          clauses = @jobs.other_differences.map do |difference|
            subject = @workload.kind_traits.serves_http ? GuardClause.subject(difference.action) : "it"
            "#{subject} #{DIFFERING.fetch(difference.kind, "differs")}"
          end
          shortened(clauses) { |rest| "it differs in #{Numbers.count(rest, "more way")}" }
        end

        #: () -> Array[String]
        def doubts
          undermining, qualifying = @overall.caveats.partition(&:undermines)
          reasons = undermining.map { |caveat| Text.safe(caveat.clause || "of the caveat #{caveat.code}") }.uniq
          clauses = qualifying.filter_map(&:clause).uniq.map { |clause| Text.safe(clause) }
          reasons.empty? ? clauses : ["that is in doubt, because #{reasons.join(", and ")}", *clauses]
        end

        # The block words the count of those that are left out.
        #: (Array[String]) { (Integer) -> String } -> Array[String]
        def shortened(clauses)
          return clauses if clauses.size <= MOST_NAMED

          [*clauses.first(MOST_NAMED), yield(clauses.size - MOST_NAMED)]
        end
      end
    end
  end
end
