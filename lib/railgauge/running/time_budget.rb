# frozen_string_literal: true

module Railgauge
  module Running
    # The most time that a run may take, and the workloads that it is best spent on.
    #
    # A verdict can come only at a look, so the time goes to those that can reach their next one. What is left goes to
    # those that have had no look, since their rounds give an estimate, and are kept for when the run resumes.
    class TimeBudget
      # @rbs!
      #   interface _Clock
      #     def now: () -> Float
      #   end

      # Nil is no limit.
      attr_reader :seconds #: Float?

      # @rbs @clock: _Clock
      # @rbs @started_at: Float
      # @rbs @round_seconds: Hash[String, Array[Float]]

      #: (Float?, ?clock: _Clock) -> void
      def initialize(seconds, clock: System::Clock)
        @seconds = seconds
        @clock = clock
        @started_at = clock.now
        @round_seconds = {}
      end

      #: () -> Float
      def seconds_left = (seconds || Float::INFINITY) - (@clock.now - @started_at)

      #: () -> bool
      def spent? = !seconds_left.positive?

      # Of the workloads that want more rounds, those that get a turn now. None ends the run.
      #: (Run, Array[String]) -> Array[String]
      def affordable(run, workloads)
        return workloads if seconds.nil?
        return [] if spent?
        # Nothing tells what a round costs until one has been measured.
        return workloads.first(1) if run.rounds.empty?

        reaching = within_reach(run, workloads)
        reaching.any? ? workloads & reaching : with_time_for_a_round(run, workloads).first(1)
      end

      # A stored round has only the time of its phases, and not what it took to set up, or to make void attempts again.
      #: (String) { () -> void } -> void
      def time_round(workload)
        started_at = @clock.now
        yield
        (@round_seconds[workload] ||= []) << @clock.now - started_at
      end

      #: (Run, String) -> Float
      def seconds_to_next_look(run, workload)
        count = run.rounds_of(workload).size
        next_look = run.plan.looks.find { |look| look > count } || count
        seconds_for(run, workload, rounds: next_look - count)
      end

      private

      # As many as fit: first looks before later ones, and then the cheapest first.
      #: (Run, Array[String]) -> Array[String]
      def within_reach(run, workloads)
        costs = workloads.to_h { |workload| [workload, seconds_to_next_look(run, workload)] }
        ranked = workloads.sort_by { |workload| [looked_at?(run, workload) ? 1 : 0, costs.fetch(workload)] }
        left = seconds_left
        ranked.select do |workload|
          fits = costs.fetch(workload) <= left
          left -= costs.fetch(workload) if fits
          fits
        end
      end

      # The one with fewest rounds first.
      #: (Run, Array[String]) -> Array[String]
      def with_time_for_a_round(run, workloads)
        unlooked = workloads.reject { |workload| looked_at?(run, workload) }
        fitting = unlooked.select { |workload| seconds_for(run, workload, rounds: 1) <= seconds_left }
        fitting.sort_by { |workload| [run.rounds_of(workload).size, run.pilot_of(workload) ? 0 : 1] }
      end

      #: (Run, String) -> bool
      def looked_at?(run, workload) = run.rounds_of(workload).size >= run.plan.looks.fetch(0)

      # With the pilot, if that is still to come. What a workload has not shown yet is taken to be as in the others.
      #: (Run, String, rounds: Integer) -> Float
      def seconds_for(run, workload, rounds:)
        pilot_seconds = run.pilot_of(workload) ? 0.0 : usual(run.pilots.map(&:seconds))
        own = @round_seconds[workload] || run.rounds_of(workload).map(&:seconds)
        pilot_seconds + rounds * usual(own.empty? ? run.rounds.map(&:seconds) : own)
      end

      #: (Array[Float]) -> Float
      def usual(examples) = examples.empty? ? 0.0 : Stats::Descriptive.median(examples)
    end
  end
end
