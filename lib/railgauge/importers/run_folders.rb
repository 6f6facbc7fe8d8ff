# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads Railgauge's own runs, to compare each variant with itself on another machine or kernel.
    class RunFolders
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

      # By folder, in the order given.
      #: () -> Array[String]
      def variant_names
        @runs.flat_map do |folder, run|
          measured = run.rounds.flat_map(&:trials).map(&:variant).uniq
          (run.experiment.variants.map(&:name) & measured).map { |variant| imported_name(folder, variant) }
        end
      end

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
        inherited = InheritedCaveats.new(@runs) { |folder, variant| imported_name(folder, variant) }
        [separate_runs_caveat, *different_work_caveats, *inherited.all]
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

        observation.with(name: imported_name(folder, trial.variant), group: trial.variant)
      end

      #: (String, String) -> String
      def imported_name(folder, variant) = one_variant_each? ? folder : "#{folder}: #{variant}"

      #: () -> bool
      def one_variant_each? = @runs.values.all? { |run| run.experiment.variants.one? }

      #: () -> Caveat
      def separate_runs_caveat
        places = @runs.map { |folder, run| "#{folder} on #{machine_of(run)}" }
        message = "These are separate runs (#{places.join("; ")}). " \
          "Whatever else differed between those machines or moments is part of the result. " \
          "To compare settings or code, make them variants of one experiment."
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
        first_folder, first_run = @runs.to_a.fetch(0)
        @runs.drop(1).flat_map do |folder, run|
          caveats = ExperimentMatch.new(first_run, run, folders: "#{first_folder} and #{folder}").caveats
          variants = run.experiment.variants.map { |variant| imported_name(folder, variant.name) }
          caveats.product(variants).map { |caveat, variant| caveat.with(variant:) }
        end
      end
    end
  end
end
