# frozen_string_literal: true

module Railgauge
  module Running
    # Says in a run's report which workloads its budget has left unfinished, and how to go on.
    # That is true of one start and not of the run, so it is not stored.
    class OutOfTime
      CODE = "budget_spent" #: String
      NOTE = "The budget leaves no time to reach the next look. The same command goes on from here." #: String

      # @rbs @run: Run
      # @rbs @budget: TimeBudget

      #: (Run, TimeBudget) -> void
      def initialize(run, budget)
        @run = run
        @budget = budget
      end

      #: () -> Run
      def run_with_caveats
        return @run unless @budget.seconds

        caveats = unfinished_workloads.map { |workload| caveat_of(workload) }
        @run.with(plan: @run.plan.with(caveats: @run.plan.caveats + caveats))
      end

      private

      #: () -> Array[String]
      def unfinished_workloads
        measurable = @run.experiment.workloads.map(&:name).reject { |workload| @run.failure_of(workload) }
        measurable - Analysis::Stopping.new(@run).done_workloads
      end

      # After the first look, the verdicts that it gave are paid for, and stand.
      #: (String) -> Caveat
      def caveat_of(workload)
        count = @run.unbroken_count_of(workload)
        first_look = @run.plan.looks.fetch(0)
        looked_at = count >= first_look
        progress = looked_at ? "#{count} rounds" : "#{count} of the #{first_look} rounds that a verdict needs"
        limit = Reports::Numbers.duration(@budget.seconds.to_f.ceil.to_f)
        message = "The budget of #{limit} ran out on #{workload} after #{progress}. #{advice_on(workload)}"
        caveat = Caveat.new(code: CODE, message:, workload:)
        looked_at ? caveat : caveat.with(undermines: true, clause: "the budget ran out after #{progress}")
      end

      #: (String) -> String
      def advice_on(workload)
        rounds = @run.rounds_of(workload)
        return "Raise --budget; the same command keeps what is finished." if rounds.empty?

        seconds = @budget.seconds_to_next_look(@run, workload) / rounds.uniq(&:host_name).size
        cost = "The next look takes about #{Reports::Numbers.duration(seconds.ceil.to_f)} more"
        return "#{cost}: raise --budget, and the rounds so far are kept." if seconds > @budget.seconds.to_f

        "#{cost}: run the same command again to go on from here, or raise --budget."
      end
    end
  end
end
