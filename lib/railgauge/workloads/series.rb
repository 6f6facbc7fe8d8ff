# frozen_string_literal: true

module Railgauge
  module Workloads
    # One workload's pilot and rounds, in order. An attempt whose work was wrong is stored with its cause and made again.
    class Series
      MOST_ATTEMPTS = 3 #: Integer
      # Beyond this share of attempts, the rounds that passed are no fair sample.
      MOST_VOIDED_SHARE = 0.25 #: Float
      # A pilot that fails sooner than this has met a broken app or scenario, and not bad luck.
      FEWEST_SERVED = 20 #: Integer

      attr_reader :name #: String

      # @rbs @driver: untyped
      # @rbs @journal: Store::Journal
      # @rbs @notify: ^(String) -> void
      # @rbs @voided: Integer

      # The driver is one of Kinds.
      #: (String, untyped, Store::Journal, notify: ^(String) -> void) -> void
      def initialize(name, driver, journal, notify:)
        @name = name
        @driver = driver
        @journal = journal
        @notify = notify
        @voided = 0
      end

      #: () -> bool
      def done? = Analysis::Stopping.new(run).done?(@name)

      #: () -> void
      def prepare
        @driver.prepare
        return if run.pilot_of(@name)

        @notify.call("Piloting #{@name}")
        pilot = attempting(0) { |attempt| @driver.pilot(attempt:) }
        @journal.add_pilot(pilot)
        @notify.call("#{@name}: #{pilot.schedule}, #{pilot.actions} timed #{run.experiment.workload(@name)&.unit}s a trial after #{pilot.warmup} or more to warm up")
      end

      # Gives the workload up for this run.
      #: (MeasureError) -> void
      def abandon(error)
        @journal.add_failure(@name, error.message)
        @journal.write_logs(@name, @driver.logs)
      end

      #: () -> void
      def advance
        stored = run.rounds_of(@name).map(&:number)
        number = ((1..stored.size + 1).to_a - stored).fetch(0)
        @journal.add_round(attempting(number) { |attempt| @driver.round(run.pilot_of(@name), number, attempt:) })
        @journal.write_logs(@name, @driver.logs)
      end

      private

      #: () -> Run
      def run = @journal.run

      # The pilot has the number 0.
      #: [T] (Integer) { (Integer) -> T } -> T
      def attempting(number)
        attempts = 0
        begin
          attempts += 1
          yield run.voids_of(@name).count { |void| void.number == number }
        rescue TrialFailure => failure
          void(number, failure)
          raise if failure.hung? || (number.zero? && failure.served < FEWEST_SERVED)
          raise given_up(failure) if attempts >= MOST_ATTEMPTS || too_many_voided?

          @notify.call("#{number.zero? ? "The pilot" : "Round #{number}"} is void, and will be run again: #{failure.message}")
          retry
        end
      end

      #: (Integer, TrialFailure) -> void
      def void(number, failure)
        @voided += 1
        @journal.add_void(Void.new(workload: @name, number:, variant: failure.variant, cause: failure.message), logs: @driver.logs)
      end

      #: () -> bool
      def too_many_voided? = @voided > MOST_ATTEMPTS && @voided > (@voided + run.rounds_of(@name).size) * MOST_VOIDED_SHARE

      #: (TrialFailure) -> MeasureError
      def given_up(failure)
        MeasureError.new("#{failure.message}; stopped after #{@voided} void attempts", at: failure.at, hint: failure.hint, details: failure.details)
      end
    end
  end
end
