# frozen_string_literal: true

module Railgauge
  module Config
    # Loads an experiment from a YAML file.
    module ExperimentFile
      # Every project's file has this name, so its folder's name says more.
      USUAL_NAME = "railgauge" #: String

      #: (String | Pathname) -> Experiment
      def self.load(path)
        file = Folder.utf8(path.to_s)
        root = YamlTree.new(file).parse(SourceText.new(file).read)
        unless root
          raise InputError.new("the file is empty", at: Location.new(file:, line: 1),
            hint: "an experiment needs `workloads` and `variants`")
        end

        # Links are followed so that `..` means what it does to the system.
        folder = Folder.new(File.realpath(File.dirname(file)))
        name = File.basename(file, ".*")
        ExperimentReader.new(folder).read(root, default_name: (name == USUAL_NAME) ? File.basename(folder.path) : name)
      end
    end
  end
end
