# frozen_string_literal: true

module Railgauge
  module Running
    # One workload's pilot and rounds, in order. An attempt whose work was wrong is stored with its cause and made again.
    class WorkloadRounds
      MOST_ATTEMPTS = 3 #: Integer
      # Beyond this share of attempts, the rounds that passed are no fair sample.
      MOST_VOIDED_SHARE = 0.25 #: Float
      # A pilot that fails sooner than this has met a broken app or scenario, and not bad luck.
      FEWEST_SERVED = 20 #: Integer

      attr_reader :name #: String

      # @rbs @driver: untyped
      # @rbs @journal: Store::Journal
      # @rbs @progress: Runner::_Progress
      # @rbs @voided: Integer
      # @rbs @share: Share?

      #: (Integer, Integer) -> bool
      def self.too_many_voided?(voided, passed) = voided > MOST_ATTEMPTS && voided > (voided + passed) * MOST_VOIDED_SHARE

      # The driver is one of Kinds.
      #: (String, untyped, Store::Journal, progress: Runner::_Progress, ?share: Share?) -> void
      def initialize(name, driver, journal, progress:, share: nil)
        @share = share
        @name = name
        @driver = driver
        @journal = journal
        @progress = progress
        @voided = 0
      end

      #: () -> bool
      def done? = wanted.empty? && !run.pilot_of(@name).nil?

      #: () -> void
      def prepare
        saved = run.pilot_of(@name)
        identity = @driver.identity
        refuse(saved.differences(identity)) if saved && (@share || run.plan.shards)
        @driver.prepare
        return if saved

        @progress.note("Piloting #{@name}", code: :piloting)
        pilot = attempting(0) { |attempt| @driver.pilot(attempt:) }.with(identity:)
        @journal.add_pilot(pilot)
        @progress.note("#{@name}: #{pilot.schedule}, #{pilot.actions} timed #{run.experiment.workload(@name)&.unit}s a trial after #{pilot.warmup} or more to warm up", code: :sized)
      end

      # Gives the workload up for this run.
      #: (MeasureError) -> void
      def abandon(error)
        @journal.add_failure(@name, error.message)
        @journal.write_logs(@name, @driver.logs)
      end

      #: () -> void
      def advance
        number = wanted.fetch(0)
        round = attempting(number) { |attempt| @driver.round(run.pilot_of(@name), number, attempt:) }
        @journal.add_round(@share&.host&.then { |name| round.with(host: System::Host.description.with(name:, load_average: nil).to_stored) } || round)
        @journal.write_logs(@name, @driver.logs)
      end

      private

      #: () -> Run
      def run = @journal.run

      #: () -> Array[Integer]
      def wanted = @share&.numbers(run.experiment, @name)&.difference(run.rounds_of(@name).map(&:number)) || Analysis::Stopping.new(run).wanted(@name)

      #: (Array[String]) -> void
      def refuse(differences)
        return if differences.empty?

        raise InputError.new("#{differences.first} is not the one that the pilot ran", hint: "every host needs the same code and the same Rubies")
      end

      # The pilot has the number 0.
      #: [T] (Integer) { (Integer) -> T } -> T
      def attempting(number)
        attempts = 0
        begin
          attempts += 1
          yield run.voids_of(@name).count { |void| void.number == number }
        rescue TrialFailure => failure
          void(number, failure)
          raise if failure.final? || (number.zero? && failure.served < FEWEST_SERVED)
          raise given_up(failure) if attempts >= MOST_ATTEMPTS || WorkloadRounds.too_many_voided?(@voided, run.rounds_of(@name).size)

          @progress.note("#{number.zero? ? "The pilot" : "Round #{number}"} is void, and will be run again: #{failure.message}")
          retry
        end
      end

      #: (Integer, TrialFailure) -> void
      def void(number, failure)
        @voided += 1
        @journal.add_void(Void.new(workload: @name, number:, variant: failure.variant, cause: failure.message), logs: @driver.logs)
      end

      #: (TrialFailure) -> MeasureError
      def given_up(failure)
        MeasureError.new("#{failure.message}; stopped after #{@voided} void attempts", at: failure.at, hint: failure.hint, details: failure.details, variant: failure.variant)
      end
    end
  end
end
