# frozen_string_literal: true

module Railgauge
  module Config
    module Arguments
      # An app's own experiment file, from which `compare` takes all but the name and the variants.
      class AppFile
        TAKEN_KEYS = %w[workloads suite seed seeds rounds margin primary].freeze #: Array[String]

        # The one that its paths start from.
        attr_reader :folder #: Folder

        # @rbs @root: Node

        #: (String) -> void
        def initialize(path)
          @root = ExperimentFile.read_tree(path)
          @folder = Folder.of_file(path)
        end

        #: (workload_overrides: Hash[String, Node]) -> Hash[String, Node]
        def experiment_entries(workload_overrides:)
          entries = @root.entries.slice(*TAKEN_KEYS)
          workloads = @root["workloads"]
          return entries unless workloads

          overridden = workloads.entries.transform_values { |workload| workload.with_overrides(workload_overrides) }
          entries.merge({"workloads" => workloads.with(entries: overridden)})
        end

        # The Ruby of the file's baseline, which may be the only one that the app runs on.
        #: () -> Hash[String, Node]
        def variant_defaults
          ruby = baseline&.[]("ruby")
          return {} unless ruby
          return {"ruby" => ruby} unless ruby.text.include?("/")

          {"ruby" => Node.scalar(folder.expand(ruby.text), ruby.location)}
        end

        private

        #: () -> Node?
        def baseline
          variants = @root["variants"]
          variants.entries.values.first if variants
        end
      end
    end
  end
end
