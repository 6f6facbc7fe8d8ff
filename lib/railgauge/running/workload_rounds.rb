# frozen_string_literal: true

module Railgauge
  module Running
    # One workload's pilot and rounds, in order. An attempt whose work was wrong is stored with its cause and made
    # again.
    class WorkloadRounds
      # The round number under which the pilot's void attempts are stored.
      PILOT = 0 #: Integer
      MOST_ATTEMPTS = 3 #: Integer
      # Beyond this share of attempts, the rounds that passed are no fair sample.
      MOST_VOIDED_SHARE = 0.25 #: Float
      # A pilot that fails sooner than this has met a broken app or scenario, and not bad luck.
      FEWEST_SERVED = 20 #: Integer

      attr_reader :name #: String

      # @rbs @driver: Measuring::driver
      # @rbs @journal: Store::Journal
      # @rbs @progress: Runner::_Progress
      # @rbs @share: Share?
      # @rbs @voided: Integer
      # @rbs @prepared: bool
      # @rbs @lone_rounds: Array[Round]

      #: (Integer, Integer) -> bool
      def self.too_many_voided?(voided, passed)
        voided > MOST_ATTEMPTS && voided > (voided + passed) * MOST_VOIDED_SHARE
      end

      #: (String, Measuring::driver, Store::Journal, progress: Runner::_Progress, share: Share?) -> void
      def initialize(name, driver, journal, progress:, share:)
        @name = name
        @driver = driver
        @journal = journal
        @progress = progress
        @share = share
        @voided = 0
        @prepared = false
        @lone_rounds = []
      end

      # Every host of a run measures by the same pilot.
      #: () -> void
      def adopt_shared_pilot
        shared = @share&.pilots&.find { |pilot| pilot.workload == name }
        @journal.add_pilot(shared) if shared && !stored_pilot
      end

      #: () -> bool
      def done? = (wanted_numbers.empty? || settled_elsewhere?) && !stored_pilot.nil?

      #: () -> bool
      def prepared? = @prepared

      # The block gives the seconds that the run's budget still has for this workload.
      #: () { () -> Float } -> void
      def prepare
        identity = @driver.identity
        refuse_other_code(identity) if @share || run.plan.shards
        @driver.prepare
        run_pilot(identity, yield) unless stored_pilot
        @prepared = true
      end

      #: () -> void
      def measure_next_round
        number = wanted_numbers.fetch(0)
        pilot = stored_pilot || raise(ArgumentError, "#{name} has not been prepared")
        store(until_valid(number) { |attempt| @driver.round(pilot, number, attempt:) })
      end

      #: () -> Lanes::DueRound
      def due_round
        number = wanted_numbers.fetch(0)
        Lanes::DueRound.new(
          driver: @driver, pilot: stored_pilot, number:, attempt: next_attempt(number),
          lone_rounds: @lone_rounds, primary: run.experiment.primary_of(name)
        )
      end

      # Stores what came of that round in a lane.
      #: (Lanes::Outcome, at_once: Integer) -> void
      def take(outcome, at_once:)
        round = outcome.round
        void = outcome.void
        store(round.with(at_once:), logs: outcome.logs) if round
        add_void(void, logs: outcome.logs) if void
      end

      # Gives the workload up for this run.
      #: (MeasureError) -> void
      def abandon(error)
        @journal.add_failure(name, error.message)
        @journal.write_logs(name, @driver.logs)
      end

      private

      #: () -> Run
      def run = @journal.run

      #: () -> bool
      def settled_elsewhere? = @share&.settled_elsewhere?(run, name) || false

      #: () -> Pilot?
      def stored_pilot = run.pilot_of(name)

      #: () -> Array[Integer]
      def wanted_numbers
        share = @share
        return Analysis::Stopping.new(run).wanted(name) unless share

        share.numbers(run.experiment, name) - run.rounds_of(name).map(&:number)
      end

      #: (Hash[String, String]) -> void
      def refuse_other_code(identity)
        difference = stored_pilot&.unlike(identity)&.first
        return unless difference

        hint = "every host needs the same code and the same Rubies"
        raise InputError.new("#{difference} is not the one that the pilot ran", hint:)
      end

      #: (Hash[String, String], Float) -> void
      def run_pilot(identity, budget_seconds)
        @progress.note("Piloting #{name}", code: :piloting)
        goes_on = @share.nil? && wanted_numbers.first == Measuring::Modes::FirstRound::NUMBER
        pilot = until_valid(PILOT) { |attempt| @driver.pilot(attempt:, budget_seconds:, goes_on:) }
        @journal.add_pilot(pilot.with(identity:))

        unit = run.experiment.workload(name)&.unit
        sizes = "#{pilot.actions} timed #{unit}s a trial after #{pilot.warmup} or more to warm up"
        @progress.note("#{name}: #{pilot.schedule}, #{sizes}", code: :sized)
        store_first_round(pilot) if goes_on
      end

      #: (Pilot) -> void
      def store_first_round(pilot)
        round = @driver.first_round(pilot)
        return unless round

        store(round)
        @progress.update(run)
      end

      #: (Round, ?logs: Hash[String, String]) -> void
      def store(round, logs: @driver.logs)
        @journal.add_round(with_host(round))
        @journal.write_logs(name, logs)
        @lone_rounds += [round] if round.at_once == 1
      end

      #: (Round) -> Round
      def with_host(round)
        host_name = @share&.host
        return round unless host_name

        round.with(host: System::Host.description.with(name: host_name, load_average: nil).to_stored)
      end

      # Yields the number of each attempt, which counts those of earlier runs too.
      #: [T] (Integer) { (Integer) -> T } -> T
      def until_valid(number)
        attempts = 0
        begin
          attempts += 1
          yield next_attempt(number)
        rescue TrialFailure => failure
          store_void(number, failure)
          raise if failure.final? || (number == PILOT && failure.served < FEWEST_SERVED)
          raise given_up(failure) if attempts >= MOST_ATTEMPTS || too_many_voided?

          subject = (number == PILOT) ? "The pilot" : "Round #{number}"
          @progress.note("#{subject} is void, and will be run again: #{failure.message}")
          retry
        end
      end

      #: () -> bool
      def too_many_voided? = WorkloadRounds.too_many_voided?(@voided, run.rounds_of(name).size)

      #: (Integer, TrialFailure) -> void
      def store_void(number, failure)
        void = Void.new(workload: name, number:, variant: failure.variant, cause: failure.message)
        add_void(void, logs: @driver.logs)
      end

      #: (Void, logs: Hash[String, String]) -> void
      def add_void(void, logs:)
        @voided += 1
        @journal.add_void(void, logs:)
      end

      #: (Integer) -> Integer
      def next_attempt(number) = run.voids_of(name).count { |void| void.number == number }

      #: (TrialFailure) -> MeasureError
      def given_up(failure)
        MeasureError.new(
          "#{failure.message}; stopped after #{@voided} void attempts",
          at: failure.at, hint: failure.hint, details: failure.details, variant: failure.variant
        )
      end
    end
  end
end
