# frozen_string_literal: true

module Railgauge
  module Config
    # Makes an experiment from the arguments of `railgauge compare`, by way of the Nodes that a file would give.
    class CommandLine
      EXPERIMENT_FILE = /\.ya?ml\z/i #: Regexp

      # @rbs!
      #   type options = Hash[String, String | Array[String] | nil]

      # @rbs @folder: Folder
      # @rbs @target: Arguments::Target
      # @rbs @specs: Array[String]
      # @rbs @options: Arguments::Options

      #: (String, Array[String], ?options) -> Experiment
      def self.experiment(target, specs, options = {}) = new(target, specs, options).experiment

      # An experiment file, or else what `compare` takes, with one variant that sets nothing.
      #: (String, ?options) -> Experiment
      def self.file_or_program(target, options = {})
        return experiment(target, ["default"], options) unless target.match?(EXPERIMENT_FILE)

        given = Arguments::Options.new(options)
        given.apply_to_workloads(given.replace_paths(ExperimentFile.load(target)))
      end

      #: (String) -> bool
      def self.script?(target) = Arguments::Target.new(target, Folder.current).script?

      #: (String, Array[String], options) -> void
      def initialize(target, specs, options)
        @folder = Folder.current
        @target = Arguments::Target.new(target, @folder)
        @specs = specs
        @options = Arguments::Options.new(options)
      end

      #: () -> Experiment
      def experiment
        file = app_file
        written = file ? experiment_from(file) : read(target_entries, variant_defaults: {}, workload_folder: @folder)
        @options.apply_to_workloads(written)
      end

      # The app's own experiment file, which knows how to set the app up, sign in and make data.
      #: () -> String?
      def own_file
        file = File.join(@target.path.delete_suffix("/config.ru"), ExperimentFile::USUAL_FILE)
        file if File.file?(file)
      end

      private

      #: () -> Arguments::AppFile?
      def app_file
        file = own_file
        Arguments::AppFile.new(file) if file
      end

      #: () -> Hash[String, Node]
      def target_entries
        workload = @target.workload_node(@options)
        {"workloads" => Node.map({@target.name => workload}, @target.location)}
      end

      #: (Arguments::AppFile) -> Experiment
      def experiment_from(file)
        variant_defaults = file.variant_defaults
        lacks_app = @options.traffic? && file.own_apps.empty?
        return read(target_entries, variant_defaults:, workload_folder: @folder) if lacks_app

        experiment = read(file.experiment_entries(@options), variant_defaults:, workload_folder: file.folder)
        @options.traffic? ? without_repeats(experiment) : experiment
      end

      # Workloads that differed only in their traffic are now the same.
      #: (Experiment) -> Experiment
      def without_repeats(experiment)
        distinct = experiment.workloads.uniq { |workload| workload.with(name: "", mix_of: nil, locations: {}) }
        experiment.with(workloads: distinct)
      end

      #: (Hash[String, Node], variant_defaults: Hash[String, Node], workload_folder: Folder) -> Experiment
      def read(entries, variant_defaults:, workload_folder:)
        root = Node.map(entries, @target.location).with_overrides(@options.experiment_entries)
        variants = Arguments::Variants.new(@specs).node(defaults: variant_defaults)
        root = root.with_overrides({"variants" => variants})
        ExperimentReader.new(@folder, workload_folder:).read(root, default_name: @target.name)
      end
    end
  end
end
