# frozen_string_literal: true

module Railgauge
  module Running
    # The most time that a run may take. A verdict can come only at a look, so rounds that would not reach the next one
    # are not begun.
    class TimeBudget
      # @rbs @seconds: Float?
      # @rbs @started_at: Float

      # Nil is no limit.
      #: (Float?) -> void
      def initialize(seconds)
        @seconds = seconds
        @started_at = System::Clock.now
      end

      # Whether to stop, given the workloads that are still open. One that cannot reach even its first look is an error.
      #: (Run, Array[String]) -> bool
      def spent?(run, open_workloads)
        seconds = @seconds
        return false if seconds.nil? || open_workloads.empty?

        rounds_by_workload = open_workloads.map { |workload| run.rounds_of(workload) }
        to_come = rounds_by_workload.sum(0.0) { |rounds| seconds_to_next_look(rounds, run.plan.looks) }
        needed_seconds = System::Clock.now - @started_at + to_come
        return false if needed_seconds <= seconds

        first_look = run.plan.looks.fetch(0)
        return true if rounds_by_workload.all? { |rounds| rounds.size >= first_look }

        raise InputError.new(
          "a budget of #{format("%g", seconds)} s is too short for #{first_look} rounds, " \
            "which take about #{needed_seconds.ceil} s",
          hint: "raise --budget; the same command keeps the rounds so far"
        )
      end

      private

      #: (Array[Round], Array[Integer]) -> Float
      def seconds_to_next_look(rounds, looks)
        next_look = looks.find { |count| count > rounds.size } || rounds.size
        Stats::Descriptive.median(rounds.map(&:seconds)) * (next_look - rounds.size)
      end
    end
  end
end
