# frozen_string_literal: true

module Railgauge
  module Importers
    # Tells whether one run folder measured the same work as the first of an import.
    class ExperimentMatch
      # The fields of a workload that say what work it does. Its paths differ between machines, and mean nothing.
      WORK_FIELDS = %i[kind builtin mode paths users rate arguments report action].freeze #: Array[Symbol]

      # @rbs @first: Run
      # @rbs @other: Run
      # @rbs @folders: String

      # `folders` names the two.
      #: (Run, Run, folders: String) -> void
      def initialize(first, other, folders:)
        @first = first
        @other = other
        @folders = folders
      end

      # One for each workload that both have, and that is not the same in them.
      #: () -> Array[Caveat]
      def caveats
        @other.experiment.workloads.filter_map do |workload|
          original = @first.experiment.workload(workload.name)
          other_work(original, workload) || other_program(original, workload) if original
        end
      end

      private

      #: (Workload, Workload) -> Caveat?
      def other_work(original, workload)
        fields = WORK_FIELDS.reject { |field| original.to_h[field] == workload.to_h[field] }
        return if fields.empty?

        clause = "#{@folders} differ in the #{fields.join(" and ")} of #{workload.name}"
        message = "#{clause}, so they did not do the same work. Run the same experiment for both."
        Caveat.new(code: "experiments_differ", message:, clause:, undermines: true, workload: workload.name)
      end

      # Other code may be the very thing that is being compared, so the verdict stands.
      #: (Workload, Workload) -> Caveat?
      def other_program(original, workload)
        key = "the app of #{workload.name}"
        same_files = @first.plan.fingerprints[key] == @other.plan.fingerprints[key]
        return if same_files && original.actions == workload.actions

        clause = "#{@folders} differ in the #{same_files ? "length of a trial" : "files"} of #{workload.name}"
        message = "#{clause}, and nothing shows that they did the same work. " \
          "As variants of one experiment, they would get the same actions, and have their work checked."
        Caveat.new(code: "experiments_differ", message:, clause:, workload: workload.name)
      end
    end
  end
end
