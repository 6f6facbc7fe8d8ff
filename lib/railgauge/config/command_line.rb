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

        Arguments::Options.new(options).add_allowed(ExperimentFile.load(target))
      end

      #: (String, Array[String], options) -> void
      def initialize(target, specs, options)
        @folder = Folder.current
        @target = Arguments::Target.new(target, @folder)
        @specs = specs
        @options = Arguments::Options.new(options)
      end

      #: () -> Experiment
      def experiment
        file = own_file
        written = file ? experiment_from(Arguments::AppFile.new(file)) : experiment_from_target
        @options.add_allowed(written)
      end

      # The app's own experiment file, if its workloads are to be used: it knows how to sign in and make data.
      #: () -> String?
      def own_file
        file = File.join(@target.path, ExperimentFile::USUAL_FILE)
        file if File.file?(file) && !@options.traffic?
      end

      private

      #: () -> Experiment
      def experiment_from_target
        workload = @target.workload_node(@options)
        entries = {"workloads" => Node.map({@target.name => workload}, @target.location)}
        read(entries, variant_defaults: {}, workload_folder: @folder)
      end

      #: (Arguments::AppFile) -> Experiment
      def experiment_from(file)
        entries = file.experiment_entries(workload_overrides: @options.workload_entries)
        read(entries, variant_defaults: file.variant_defaults, workload_folder: file.folder)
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
