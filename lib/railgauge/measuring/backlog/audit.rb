# frozen_string_literal: true

module Railgauge
  module Measuring
    module Backlog
      # Looks for work that the programs of a round put off beyond their trials, where no clock would count it.
      # Variants that all run the same program put off the same, and are left alone.
      class Audit
        # @rbs @needed: bool
        # @rbs @accounts: Array[Account]

        # Takes the slots of all variants, whichever of them are alive together.
        #: (Array[Staging::Slot]) -> void
        def initialize(slots)
          @needed = slots.uniq { |slot| slot.variant.program }.size > 1
          @accounts = []
        end

        # Right after a full collection is best, since a search of the heap ends any that is under way.
        #: (Array[_Program]) -> void
        def start(programs)
          @accounts = programs.map { |program| Account.new(program) } if @needed
        end

        # Gives the trials with what was found. The block lets the programs end.
        #: (Array[Trial]) { () -> void } -> Array[Trial]
        def finish(trials)
          @accounts.each(&:settle)
          begin
            yield
          rescue TrialFailure => failure
            raise unless account_of(failure.variant)&.lost
          end
          trials.map { |trial| with_findings(trial) }
        end

        private

        #: (String?) -> Account?
        def account_of(variant) = @accounts.find { |account| account.variant == variant }

        #: (Trial) -> Trial
        def with_findings(trial)
          account = account_of(trial.variant)
          account ? trial.with(diagnostics: trial.diagnostics.merge(account.diagnostics)) : trial
        end
      end
    end
  end
end
