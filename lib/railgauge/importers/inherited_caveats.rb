# frozen_string_literal: true

module Railgauge
  module Importers
    # What was in doubt in the run folders of an import, as caveats about the variants that stand for theirs.
    class InheritedCaveats
      # These doubt a comparison within one run, which the import does not make, and not a variant's own readings.
      OF_COMPARISONS = %w[
        change_not_run schema_differs identical_variants bundles_differ needs_concurrency ratio_drifts lone_major_gc
        seeds_disagree hosts_disagree one_shard missing_shards unpaired single_process
      ].freeze #: Array[String]

      # @rbs @runs: Hash[String, Run]
      # @rbs @imported_name: ^(String, String) -> String

      # The runs are by folder. The block takes a folder and one of its variants, and gives its name in the import.
      #: (Hash[String, Run]) { (String, String) -> String } -> void
      def initialize(runs, &imported_name)
        @runs = runs
        @imported_name = imported_name
      end

      #: () -> Array[Caveat]
      def all
        @runs.flat_map do |folder, run|
          own = Analysis::RunCaveats.of(run).flat_map { |caveat| inherit(caveat, folder, run) }
          own + differences_in(run).map { |difference| work_differed(difference, folder) }
        end
      end

      private

      #: (Caveat, String, Run) -> Array[Caveat]
      def inherit(caveat, folder, run)
        listed = caveat.with(message: "In #{folder}: #{caveat.message}", variant: nil, undermines: false, clause: nil)
        return [listed] if caveat.clause.nil? || OF_COMPARISONS.include?(caveat.code)

        variants = [caveat.variant].compact
        variants = run.experiment.variants.map(&:name) if variants.empty?
        weighty = listed.with(undermines: caveat.undermines, clause: "in #{folder}, #{caveat.clause}")
        variants.map { |variant| weighty.with(variant: @imported_name.call(folder, variant)) }
      end

      #: (Run) -> Array[Difference]
      def differences_in(run) = run.experiment.workloads.flat_map { |workload| run.differences_of(workload.name).to_a }

      #: (Difference, String) -> Caveat
      def work_differed(difference, folder)
        subject = "#{difference.variant} did other work than its baseline in #{folder}"
        message = "On #{difference.workload}, #{subject}: the #{difference.kind} of #{difference.action} differs " \
          "(#{difference.sample.lines(chomp: true).join(" ")}). Mend that, and measure it again."
        variant = @imported_name.call(folder, difference.variant)
        caveat = Caveat.new(code: "work_differed", message:, workload: difference.workload, variant:)
        other_folder, _run = @runs.find { |_, run| free_of?(run, difference) }
        other_folder ? caveat.with(undermines: true, clause: "#{subject}, and not in #{other_folder}") : caveat
      end

      # Whether a run checked that variant's work, and did not find this. Then the folders' work is not the same.
      #: (Run, Difference) -> bool
      def free_of?(run, difference)
        found = run.differences_of(difference.workload)
        return false unless found && run.experiment.candidates.map(&:name).include?(difference.variant)

        found.none? { |other| other.with(sample: difference.sample) == difference }
      end
    end
  end
end
