# frozen_string_literal: true

module Railgauge
  module Running
    # The most time that a run may take. A verdict can come only at a look, so rounds that would not reach the next one are not begun.
    class TimeBudget
      # @rbs @seconds: Float?
      # @rbs @started: Float

      #: (Float?) -> void
      def initialize(seconds)
        @seconds = seconds
        @started = System::Clock.now
      end

      # Whether to stop, given the workloads that are still open. One that cannot reach even its first look is an error.
      #: (Run, Array[String]) -> bool
      def spent?(run, open)
        seconds = @seconds or return false
        needed = System::Clock.now - @started + open.sum(0.0) { |workload| until_look(run, run.rounds_of(workload)) }
        return false if open.empty? || needed <= seconds

        first = run.plan.looks.fetch(0)
        return true if open.all? { |workload| run.rounds_of(workload).size >= first }

        raise InputError.new("a budget of #{format("%g", seconds)} s is too short for #{first} rounds, which take about #{needed.ceil} s", hint: "raise --budget; the same command keeps the rounds so far")
      end

      private

      #: (Run, Array[Round]) -> Float
      def until_look(run, rounds)
        look = run.plan.looks.find { |count| count > rounds.size } || rounds.size
        Stats::Descriptive.median(rounds.map(&:seconds)) * (look - rounds.size)
      end
    end
  end
end
