# frozen_string_literal: true

module Railgauge
  module Config
    # Loads an experiment from a YAML file.
    module ExperimentFile
      USUAL_FILE = "railgauge.yml" #: String

      #: (String | Pathname) -> Experiment
      def self.load(path)
        file = System::Utf8.labelled(path.to_s)
        root = read_tree(file)
        folder = Folder.of_file(file)
        ExperimentReader.new(folder).read(root, default_name: default_name(file, folder))
      end

      #: (String) -> Node
      def self.read_tree(file)
        root = Yaml::TreeBuilder.read(file)
        return root if root

        raise InputError.new("the file is empty",
          at: Location.new(file:, line: 1), hint: "an experiment needs `workloads` and `variants`")
      end

      # Where an app's recorded answers belong: beside its experiment file, or in the app if there is none.
      #: (Workload) -> String
      def self.recording_of(workload)
        location = workload.location
        File.join(location&.line ? Folder.of_file(location.file).path : workload.root, Workload::RECORDING)
      end

      # With the answers to an app's outside calls, if `record` has kept any.
      #: (Workload) -> Workload
      def self.with_recording(workload)
        return workload if workload.builtin || !workload.kind_traits.serves_http

        file = recording_of(workload)
        File.exist?(file) ? workload.with(recording: file) : workload
      end

      # Every project's file has the usual name, so its folder's name says more.
      #: (String, Folder) -> String
      def self.default_name(file, folder)
        name = File.basename(file, ".*")
        (name == File.basename(USUAL_FILE, ".*")) ? File.basename(folder.path) : name
      end
      private_class_method :default_name
    end
  end
end
