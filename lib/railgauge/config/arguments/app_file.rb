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

        # With the options in place of what the file says of the same things.
        #: (Options) -> Hash[String, Node]
        def experiment_entries(options)
          entries = @root.entries.slice(*TAKEN_KEYS)
          entries = entries.except("suite") if options.traffic?
          workloads = @root["workloads"]
          return entries unless workloads

          chosen = options.traffic? ? own_apps : workloads.entries
          overridden = chosen.transform_values { |workload| options.override(workload) }
          entries.merge({"workloads" => workloads.with(entries: overridden)})
        end

        # The workloads that run the app beside the file. Only these can take other traffic.
        #: () -> Hash[String, Node]
        def own_apps
          workloads = @root["workloads"]
          return {} unless workloads

          workloads.entries.select { |_, workload| own_app?(workload["app"]) }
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

        #: (Node?) -> bool
        def own_app?(app)
          return false unless app

          path = folder.expand(Field.new(app, "app").text)
          File.identical?(path.delete_suffix("/config.ru"), folder.path)
        end

        #: () -> Node?
        def baseline
          variants = @root["variants"]
          variants.entries.values.first if variants
        end
      end
    end
  end
end
