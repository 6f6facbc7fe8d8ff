# frozen_string_literal: true

module Railgauge
  module Importers
    # Makes a finished run of observations.
    class Assembly
      # Where the observations come from: ResultFiles or RunFolders.
      # @rbs!
      #   interface _Source
      #     def tool_name: () -> String
      #     def observations: () -> Array[Observation]
      #     def variant_names: () -> Array[String]
      #     def workload: (String) -> Workload
      #     def caveats: () -> Array[Caveat]
      #   end

      MAX_VARIANTS = 64 #: Integer
      MAX_WORKLOADS = 256 #: Integer
      MAX_RUNS = 20_000 #: Integer
      MAX_NAMES_SHOWN = 6 #: Integer

      # @rbs @source: _Source
      # @rbs @name: String
      # @rbs @first_runs: Hash[String, Observation]
      # @rbs @workloads: Array[WorkloadRuns]

      # `name` is the experiment's, and the workload's where the tool has no such thing.
      #: (_Source, name: String) -> void
      def initialize(source, name:)
        @source = source
        @name = name
        observations = source.observations
        @first_runs = observations.uniq(&:name).to_h { |observation| [observation.name, observation] }
        by_workload = observations.group_by { |observation| observation.workload || name }
        @workloads = by_workload.map { |workload, runs| WorkloadRuns.new(workload, runs) }
      end

      #: () -> Run
      def build_run
        check_count(@first_runs.size, "variants", most: MAX_VARIANTS)
        check_count(@workloads.size, "workloads", most: MAX_WORKLOADS)
        check_count(round_counts.max.to_i, "runs of one variant", most: MAX_RUNS)
        Run.new(plan:, pilots: @workloads.map(&:pilot), rounds: @workloads.flat_map(&:rounds))
      end

      private

      #: (Integer, String, most: Integer) -> void
      def check_count(count, things, most:)
        return if count <= most

        raise InputError.new("that makes #{count} #{things}, and the most is #{most}",
          hint: "import fewer, or group them with --by")
      end

      #: () -> Array[Integer]
      def round_counts = @workloads.map(&:round_count).uniq.sort

      #: () -> Plan
      def plan
        max_rounds = round_counts.max
        experiment = Experiment.new(name: @name, workloads:, variants:, max_rounds:, exact_rounds: true)
        one_look = Stats::Looks.for(max_rounds: 2, exact: true, comparisons: experiment.primary_comparison_count)
        Plan.new(
          experiment:,
          looks: round_counts,
          level: one_look.level,
          imported_from: @source.tool_name,
          finished: @workloads.map(&:name),
          caveats: unpaired_caveats(experiment) + single_process_caveats + @source.caveats
        )
      end

      #: () -> Array[Workload]
      def workloads
        @workloads.map do |runs|
          workload = @source.workload(runs.name)
          workload.with(primary: workload.primary || runs.primary)
        end
      end

      # A variant in a group is compared with the first of that group.
      #: () -> Array[Variant]
      def variants
        names = @source.variant_names
        names.map do |name|
          group = group_of(name)
          baseline = names.find { |other| group_of(other) == group } if group
          Variant.new(name:, baseline:)
        end
      end

      #: (String) -> String?
      def group_of(variant) = @first_runs.fetch(variant).group

      #: (Experiment) -> Array[Caveat]
      def unpaired_caveats(experiment)
        return [] if experiment.candidates.empty?

        message = "These runs were not taken in turns, so the intervals are unpaired, " \
          "and any drift of the machine between variants passes for a difference. " \
          "Confirm a small change with `railgauge compare`, which takes turns."
        [Caveat.new(code: "unpaired", message:)]
      end

      #: () -> Array[Caveat]
      def single_process_caveats
        names = @workloads.flat_map(&:variants_with_one_run).uniq
        return [] if names.empty?

        message = "There is only one process of #{names.first(MAX_NAMES_SHOWN).join(", ")}. " \
          "Identical processes differ, so that is described, but gets no verdict. Import several runs of each."
        [Caveat.new(code: "single_process", message:)]
      end
    end
  end
end
