# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads Railgauge's own runs, to compare each variant with itself on another machine or kernel.
    class RunFolders
      # The fields of a workload that say what work it does. Its paths differ between machines, and mean nothing.
      WORK_FIELDS = %i[name kind builtin mode paths users rate actions].freeze #: Array[Symbol]
      # How the stored key of an app's fingerprint starts.
      APP_FINGERPRINT = "the app of" #: String

      # @rbs @runs: Hash[String, Run]

      #: (Array[String]) -> void
      def initialize(paths)
        distinct = paths.uniq { |path| File.realpath(path) }
        @runs = name_folders(distinct).transform_values { |path| Store::RunFolder.new(path).read(lenient: true) }
        @runs.each do |folder, run|
          raise InputError, "#{folder} has no finished round" if run.rounds.empty?
        end
      end

      #: () -> String
      def tool_name = "Railgauge"

      #: () -> Array[Observation]
      def observations = @runs.flat_map { |folder, run| observations_of(run, folder) }

      # As the first run that has it defines it.
      #: (String) -> Workload
      def workload(name)
        definitions = @runs.values.filter_map do |run|
          run.experiment.workload(name)&.with(primary: run.experiment.primary_of(name), mix_of: nil)
        end
        definitions.fetch(0)
      end

      #: () -> Array[Caveat]
      def caveats
        inherited = @runs.flat_map { |folder, run| caveats_of(run, folder) }
        [separate_runs_caveat, *different_work_caveats, *inherited]
      end

      private

      # By their last parts, if those tell them apart.
      #: (Array[String]) -> Hash[String, String]
      def name_folders(paths)
        by_last_part = paths.to_h { |path| [last_part_of(path), path] }
        return by_last_part if by_last_part.size == paths.size

        paths.to_h { |path| [System::Utf8.scrubbed(path).chomp("/"), path] }
      end

      #: (String) -> String
      def last_part_of(path)
        absolute = Config::Folder.current.expand(path)
        System::Utf8.scrubbed(File.basename(absolute))
      end

      #: (Run, String) -> Array[Observation]
      def observations_of(run, folder)
        rounds = run.rounds.map(&:workload).uniq.flat_map { |workload| run.home_rounds_of(workload) }
        rounds.flat_map do |round|
          pilot = run.pilot_of(round.workload)
          round.trials.map do |trial|
            setup = pilot&.setup_of(trial.variant) || Setup.new
            observation_of(trial, folder:, workload: round.workload, setup:)
          end
        end
      end

      #: (Trial, folder: String, workload: String, setup: Setup) -> Observation
      def observation_of(trial, folder:, workload:, setup:)
        observation = Observation.new(
          name: folder, workload:, setup:, readings: trial.readings,
          quantiles: Analysis::Distribution.sample(trial), user_seconds: trial.user_seconds
        )
        return observation if one_variant_each?

        observation.with(name: "#{folder}: #{trial.variant}", group: trial.variant)
      end

      #: () -> bool
      def one_variant_each? = @runs.values.all? { |run| run.experiment.variants.one? }

      #: () -> Caveat
      def separate_runs_caveat
        places = @runs.map { |folder, run| "#{folder} on #{machine_of(run)}" }
        message = "These are separate runs (#{places.join("; ")}). " \
          "Whatever else differed between those machines or moments is part of the result."
        Caveat.new(code: "separate_runs", message:)
      end

      #: (Run) -> String
      def machine_of(run)
        round = run.rounds.fetch(0)
        host = round.host_name ? round.host_description : run.plan.host_description
        [host.cpu, host.kernel].compact.join(", ")
      end

      #: () -> Array[Caveat]
      def different_work_caveats
        distinct = @runs.values.uniq { |run| [work_of(run), app_fingerprints_of(run)] }
        return [] if distinct.one?

        message = "The runs are not of the very same experiment, so they may have done different work."
        [Caveat.new(code: "experiments_differ", message:)]
      end

      #: (Run) -> Array[Workload]
      def work_of(run)
        run.experiment.workloads.map { |workload| Workload.new(root: "", **workload.to_h.slice(*WORK_FIELDS)) }
      end

      #: (Run) -> Hash[String, String]
      def app_fingerprints_of(run) = run.plan.fingerprints.select { |key, _| key.start_with?(APP_FINGERPRINT) }

      #: (Run, String) -> Array[Caveat]
      def caveats_of(run, folder)
        Analysis::RunCaveats.of(run).map do |caveat|
          caveat.with(message: "In #{folder}: #{caveat.message}", variant: nil)
        end
      end
    end
  end
end
