# frozen_string_literal: true

module Railgauge
  module Config
    # Loads an experiment from a YAML file.
    module ExperimentFile
      USUAL_FILE = "railgauge.yml" #: String

      #: (String | Pathname) -> Experiment
      def self.load(path)
        file = Folder.utf8(path.to_s)
        root = tree(file)
        folder = folder_of(file)
        name = File.basename(file, ".*")
        # Every project's file has the usual name, so its folder's name says more.
        ExperimentReader.new(folder).read(root, default_name: (name == File.basename(USUAL_FILE, ".*")) ? File.basename(folder.path) : name)
      end

      #: (String) -> Node
      def self.tree(file)
        YamlTree.new(file).parse(SourceText.new(file).read) ||
          raise(InputError.new("the file is empty", at: Location.new(file:, line: 1), hint: "an experiment needs `workloads` and `variants`"))
      end

      # Links are followed so that `..` means what it does to the system.
      #: (String) -> Folder
      def self.folder_of(file) = Folder.new(File.realpath(File.dirname(file)))
    end
  end
end
