# frozen_string_literal: true

module Railgauge
  module Running
    # Gives the workloads of a run one round each in turn, so that an interrupted run has something to say of all.
    class WorkloadRotation
      # @rbs @workloads: Array[WorkloadRounds]
      # @rbs @open: Array[WorkloadRounds] -- those that want more rounds
      # @rbs @journal: Store::Journal
      # @rbs @budget: TimeBudget
      # @rbs @progress: Runner::_Progress
      # @rbs @lanes: Lanes::Scheduler

      #: (Array[WorkloadRounds], Store::Journal, budget: TimeBudget, progress: Runner::_Progress) -> void
      def initialize(workloads, journal, budget:, progress:)
        @workloads = workloads
        @open = workloads.reject(&:done?)
        @journal = journal
        @budget = budget
        @progress = progress
        @lanes = Lanes::Scheduler.new(progress:)
      end

      # The block gives the workloads that the pilots have called for since it was last asked.
      #: () { () -> Array[WorkloadRounds] } -> void
      def call
        admit(yield)
        note_stored_rounds
        # Under a budget, the pilots of all could leave no time for the rounds of any.
        advance(@open) unless @budget.seconds
        admit(yield)
        while (due = due_workloads).any?
          advance(due - measure_side_by_side(due))
          admit(yield)
        end
        @progress.note(OutOfTime::NOTE, code: :out_of_time) if @open.any?
      end

      private

      # They take a share of the risk, so a workload that was done may want more rounds.
      #: (Array[WorkloadRounds]) -> void
      def admit(added)
        return if added.empty?

        @workloads += added
        @open = @workloads.reject { |workload| workload.done? || @journal.run.failure_of(workload.name) }
      end

      #: () -> Array[WorkloadRounds]
      def due_workloads
        names = @budget.affordable(@journal.run, @open.map(&:name))
        @open.select { |workload| names.include?(workload.name) }
      end

      # Gives those that have had their round.
      #: (Array[WorkloadRounds]) -> Array[WorkloadRounds]
      def measure_side_by_side(due)
        measured = [] #: Array[WorkloadRounds]
        @lanes.measure(due, budget: @budget) do |workload|
          measured << workload
          @progress.update(@journal.run)
        end
        measured
      end

      #: (WorkloadRounds) -> void
      def take_turn(workload)
        return workload.prepare { @budget.seconds_left / @open.size } unless workload.prepared?

        @budget.time_round(workload.name) { workload.measure_next_round }
        @progress.update(@journal.run)
      end

      # Its own trial under load is no reason to go on without it.
      #: (String) -> bool
      def sole?(name) = @journal.run.experiment.workloads.all? { |other| other.name == name || other.load_of == name }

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
      #: (Array[WorkloadRounds]) -> void
      def advance(due)
        @open = @open.select do |workload|
          take_turn(workload) if due.include?(workload) && !@budget.spent?
          !workload.done?
        rescue MeasureError => error
          raise if sole?(workload.name)

          workload.abandon(error)
          @progress.note("Going on without #{workload.name}: #{error.explanation}")
          false
        end
      end
    end
  end
end
