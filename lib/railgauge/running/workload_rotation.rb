# frozen_string_literal: true

module Railgauge
  module Running
    # Gives the workloads of a run one round each in turn, so that an interrupted run has something to say of all.
    class WorkloadRotation
      OUT_OF_TIME = "The budget leaves no time to reach the next look. The same command goes on from here." #: String

      # @rbs @open: Array[WorkloadRounds] -- those that want more rounds
      # @rbs @journal: Store::Journal
      # @rbs @budget: TimeBudget
      # @rbs @progress: Runner::_Progress

      #: (Array[WorkloadRounds], Store::Journal, budget: TimeBudget, progress: Runner::_Progress) -> void
      def initialize(workloads, journal, budget:, progress:)
        @open = workloads.reject(&:done?)
        @journal = journal
        @budget = budget
        @progress = progress
      end

      #: () -> void
      def call
        note_stored_rounds
        each_open(&:prepare)
        while @open.any?
          each_open do |workload|
            workload.measure_next_round
            @progress.update(@journal.run)
          end
          return @progress.note(OUT_OF_TIME) if @budget.spent?(@journal.run, @open.map(&:name))
        end
      end

      private

      #: () -> void
      def note_stored_rounds
        count = @journal.run.rounds.size
        return if count.zero?

        if @open.empty?
          @progress.note("#{@journal.path} is finished already", code: :already_finished)
        else
          @progress.note("Resuming #{@journal.path} after round #{count}")
        end
      end

      # A workload is closed once it is done. Among several, one that fails is given up and the others go on.
      #: () { (WorkloadRounds) -> void } -> void
      def each_open
        @open = @open.select do |workload|
          yield workload
          !workload.done?
        rescue MeasureError => error
          raise if @journal.run.experiment.workloads.one?

          workload.abandon(error)
          @progress.note("Going on without #{workload.name}: #{error.explanation}")
          false
        end
      end
    end
  end
end
