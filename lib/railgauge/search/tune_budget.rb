# frozen_string_literal: true

module Railgauge
  module Search
    # Shares the time of `tune` between its races and its last test.
    class TuneBudget
      # Of the whole, the most that the races may take.
      SEARCH_SHARE = 0.6 #: Float
      # How many times longer the last test's trials are, so that a GC that was only put off falls due.
      LONGER = 3 #: Integer
      # A race takes this many times as long as its trials, since it has a pilot too.
      RACE_OVERHEAD = 1.5 #: Float
      # The last test's pilot takes about as long as this many plain trials of each variant.
      PILOT_TRIALS = 2 #: Integer

      # What one trial of the baseline took.
      attr_writer :trial_seconds #: Float

      # @rbs @seconds: Float
      # @rbs @clock: StepRunner
      # @rbs @started: Float

      # The time counts from here on.
      #: (Float, clock: StepRunner) -> void
      def initialize(seconds, clock:)
        @seconds = seconds
        @clock = clock
        @started = clock.now
        @trial_seconds = 0.0
      end

      # Whether a race of this many trials still fits.
      #: (Integer) -> bool
      def allows?(trials)
        search_seconds = [@seconds * SEARCH_SHARE, @seconds - last_test_seconds].min.to_f
        spent_seconds + race_seconds(trials) < search_seconds
      end

      #: () -> Float
      def remaining_seconds = @seconds - spent_seconds

      # Refuses a budget that has no room for a race of two candidates.
      #: () -> void
      def check_enough
        trials = CandidateRace.trials_for(2)
        return if allows?(trials)

        needed_seconds = spent_seconds + last_test_seconds + race_seconds(trials)
        raise InputError.new(
          "a budget of #{format("%g", @seconds)} s is too short for a search and five long rounds",
          hint: "give --budget at least #{(needed_seconds * 2 / 60).ceil}m"
        )
      end

      private

      #: () -> Float
      def spent_seconds = @clock.now - @started

      #: (Integer) -> Float
      def race_seconds(trials) = @trial_seconds * trials * RACE_OVERHEAD

      # Two variants have a pilot, and long rounds up to the first look. Only the timed half of a trial gets longer.
      #: () -> Float
      def last_test_seconds
        long_trial = (LONGER + 1) / 2.0
        trials_of_each_variant = long_trial * Stats::Looks::EVERY + PILOT_TRIALS
        @trial_seconds * 2 * trials_of_each_variant
      end
    end
  end
end
