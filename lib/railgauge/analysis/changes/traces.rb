# frozen_string_literal: true

module Railgauge
  module Analysis
    module Changes
      # What the changes between a run's revisions did, over all its workloads.
      class Traces
        # @rbs @run: Run

        #: (Run) -> void
        def initialize(run)
          @run = run
        end

        #: () -> bool
        def any? = pilots.any? { |pilot| traces_in(pilot).any? }

        # Within a workload and a variant, the action that changed most comes first.
        #: () -> Array[ActionQueries]
        def queries = pilots.flat_map { |pilot| traces_in(pilot) }.flat_map(&:queries)

        # A line has run if any workload ran it.
        #: () -> Array[ChangedLines]
        def lines
          all = pilots.flat_map { |pilot| traces_in(pilot).flat_map { |trace| lines_in(pilot, trace) } }
          by_file = all.group_by { |own| [own.variant, own.file] }.values
          by_file.map { |alike| alike.drop(1).sum(alike.fetch(0)) }.reject { |own| (own.ran + own.missed).empty? }
        end

        private

        # A workload that Railgauge has added under load only repeats its original.
        #: () -> Array[Pilot]
        def pilots = @run.experiment.workloads.reject(&:load_of).filter_map { |workload| @run.pilot_of(workload.name) }

        # A report may look at a run with other baselines than it was traced against.
        #: (Pilot) -> Array[TracedChange]
        def traces_in(pilot)
          experiment = @run.experiment
          pilot.changes.select { |trace| experiment.baseline_of(trace.variant) == trace.baseline }
        end

        # A round that has loaded more of the change than was traced may have run any of its lines.
        #: (Pilot, TracedChange) -> Array[ChangedLines]
        def lines_in(pilot, trace)
          loaded_later = @run.rounds_of(pilot.workload).any? { |round| round.changes_loaded.include?(trace.variant) }
          return trace.lines unless loaded_later && trace.lines.all? { |own| own.ran.empty? }

          []
        end
      end
    end
  end
end
