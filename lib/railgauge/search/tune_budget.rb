# frozen_string_literal: true

module Railgauge
  module Search
    # Shares the time of `tune` between its races and its last test.
    class TuneBudget
      # Of the whole, the most that the races may take.
      SEARCH_SHARE = 0.6 #: Float
      # Of what those have, the most that the search for workers and threads may take.
      SERVER_SHARE = 0.6 #: Float
      # How many times longer the last test's trials are, so that a GC that was only put off falls due.
      LONGER = 3 #: Integer

      # @rbs @seconds: Float
      # @rbs @clock: StepRunner
      # @rbs @started: Float
      # @rbs @trial_seconds: Float -- what one trial of the baseline took
      # @rbs @pilot_seconds: Float -- for each variant, the most that a step has taken outside its rounds

      # The time counts from here on.
      #: (Float, clock: StepRunner) -> void
      def initialize(seconds, clock:)
        @seconds = seconds
        @clock = clock
        @started = clock.now
        @trial_seconds = 0.0
        @pilot_seconds = 0.0
      end

      # The baseline is alone, so its pilot has checked no work, which is taken to cost another trial.
      #: (Run) -> void
      def start_from(baseline_run)
        rounds = baseline_run.rounds
        @trial_seconds = rounds.empty? ? spent_seconds : Stats::Descriptive.mean(rounds.map(&:seconds))
        @pilot_seconds = baseline_run.pilots.sum(0.0, &:seconds) + @trial_seconds
        check_enough
      end

      # Runs a race, and keeps what it took beside its rounds for the estimates of later steps.
      #: () { () -> Run } -> Run
      def learn_from
        started = @clock.now
        run = yield
        beside_rounds = @clock.now - started - run.rounds.sum(0.0, &:seconds)
        @pilot_seconds = [@pilot_seconds, beside_rounds / run.experiment.variants.size].max.to_f
        run
      end

      # Whether a race of this many trials still fits.
      #: (Integer) -> bool
      def allows?(trials) = race_seconds(trials) < seconds_for_races

      # For a search whose result then has a race of this many trials.
      #: (Integer) -> Float
      def seconds_for_search(trials) = (seconds_for_races - race_seconds(trials)) * SERVER_SHARE

      # What is left of their share.
      #: () -> Float
      def seconds_for_races = [@seconds * SEARCH_SHARE, @seconds - last_test_seconds].min.to_f - spent_seconds

      #: () -> Float
      def remaining_seconds = @seconds - spent_seconds

      private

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

      #: () -> Float
      def spent_seconds = @clock.now - @started

      #: (Integer) -> Float
      def race_seconds(trials) = trials * (@trial_seconds + @pilot_seconds / CandidateRace::ROUNDS)

      # Two variants have a pilot, and long rounds up to the first look. Only the timed half of a trial gets longer.
      #: () -> Float
      def last_test_seconds
        long_trial = (LONGER + 1) / 2.0
        2 * (@trial_seconds * long_trial * Stats::Looks::STRIDE + @pilot_seconds)
      end
    end
  end
end
