# frozen_string_literal: true

module Railgauge
  module Config
    # Makes an experiment from the arguments of `railgauge compare`, by way of the Nodes that a file would give.
    class CommandLine
      EXPERIMENT_OPTIONS = %w[name seed rounds margin primary].freeze #: Array[String]
      WORKLOAD_OPTIONS = %w[paths scenario preset mode schedule actions iterations warmup users rate].freeze #: Array[String]
      TARGET = Location.new(file: "argument 1") #: Location

      # @rbs!
      #   type options = Hash[String, String | Array[String] | nil]

      # @rbs @target: String
      # @rbs @specs: Array[String]
      # @rbs @options: options
      # @rbs @folder: Folder
      # @rbs @written: Hash[String, Node]?

      #: (String, Array[String], ?options) -> Experiment
      def self.experiment(target, specs, options = {}) = new(target, specs, options).experiment

      # An experiment file, or else what `compare` takes, with one variant that sets nothing.
      #: (String, ?options) -> Experiment
      def self.file_or_program(target, options = {}) = target.match?(/\.ya?ml\z/i) ? ExperimentFile.load(target) : experiment(target, ["default"], options)

      #: (String, Array[String], options) -> void
      def initialize(target, specs, options)
        @target = Field.new(Node.scalar(Folder.utf8(target), TARGET), "the app").text
        @specs = specs
        @options = options
        @folder = Folder.current
      end

      #: () -> Experiment
      def experiment
        name = Name.from(builtin || File.basename(@folder.expand(@target).sub(%r{/(config\.ru|benchmark\.rb)\z}, ""), script? ? ".rb" : ""))
        file = own_file
        given = file ? from_file(file) : {"workloads" => Node.map({name => workload}, TARGET)}
        entries = given.merge(flags(EXPERIMENT_OPTIONS), exact_rounds, margins, {"variants" => variants(file ? own_ruby(file) : {})})
        ExperimentReader.new(@folder, workload_folder: file ? ExperimentFile.folder_of(file) : @folder).read(Node.map(entries, TARGET), default_name: name)
      end

      # The app's own experiment file, if its workloads are to be used: it knows how to sign in and make data.
      #: () -> String?
      def own_file
        file = File.join(@folder.expand(@target), ExperimentFile::USUAL_FILE)
        file if File.file?(file) && flags(%w[paths scenario preset]).empty?
      end

      private

      #: (String) -> Hash[String, Node]
      def written(file) = @written ||= ExperimentFile.tree(file).entries

      # The Ruby of the file's baseline, which may be the only one that the app runs on.
      #: (String) -> Hash[String, Node]
      def own_ruby(file)
        node = written(file)["variants"]&.entries&.values&.first&.entries&.[]("ruby") or return {}
        {"ruby" => node.text.include?("/") ? Node.scalar(ExperimentFile.folder_of(file).expand(node.text), node.location) : node}
      end

      #: (String) -> Hash[String, Node]
      def from_file(file)
        entries = written(file).slice("workloads", "suite", "seed", "seeds", "rounds", "margin", "primary")
        workloads = entries["workloads"] or return entries
        overridden = workloads.entries.transform_values { |node| node.with(entries: node.entries.merge(flags(WORKLOAD_OPTIONS))) }
        entries.merge("workloads" => workloads.with(entries: overridden))
      end

      # A folder of the user's own wins over a built-in app of the same name.
      #: () -> String?
      def builtin
        return if File.exist?(@folder.expand(@target))

        @target.delete_prefix("builtin:") if @target.start_with?("builtin:") || [*Builtin::NAMES, SuiteReader::CORE].include?(@target)
      end

      #: () -> bool
      def script? = @folder.expand(@target).then { |path| File.file?(path) ? File.basename(path) != "config.ru" : path.end_with?(".rb") && !File.directory?(path) }

      #: () -> String
      def program_key
        return "script" if script?
        return "app" unless builtin

        (builtin == SuiteReader::CORE) ? "suite" : "builtin"
      end

      #: () -> Node
      def workload
        entries = flags(WORKLOAD_OPTIONS)
        entries["paths"] ||= Node.scalar("/", TARGET) unless program_key != "app" || entries.key?("scenario") || entries.key?("preset")
        entries[program_key] = Node.scalar(builtin || @target, TARGET)
        Node.map(entries, TARGET)
      end

      #: () -> Hash[String, Node]
      def exact_rounds
        count = flag("exactly") or return {}
        raise InputError.new("--rounds is given too", at: count.location, hint: "keep one of them") if flag("rounds")

        {"rounds" => Node.map({"exactly" => count}, count.location)}
      end

      # Such as `2%,pss=5%`.
      #: () -> Hash[String, Node]
      def margins
        given = flag("margin")
        return {} unless given&.text&.include?("=")

        parts = given.text.split(",").map { |part| part.rpartition("=") }
        {"margin" => Node.map(parts.to_h { |metric, _, size| [metric.empty? ? "default" : metric, Node.scalar(size, given.location)] }, given.location)}
      end

      #: (Hash[String, Node]) -> Node
      def variants(defaults)
        specs = @specs.each_with_index.map { |text, index| Spec.new(text, argument(index)) }
        raise InputError.new("no variant is given", at: argument(0), hint: "add some, like `jit=off jit=yjit`") if specs.empty?

        taken = given_names(specs)
        entries = specs.to_h do |spec|
          name = spec.given_name || Name.free(spec.default_name, taken)
          taken << name
          [name, spec.node.with(entries: defaults.merge(spec.node.entries))]
        end
        Node.map(entries, argument(specs.size - 1))
      end

      #: (Array[Spec]) -> Array[String]
      def given_names(specs)
        seen = {} #: Hash[String, Location]
        specs.each do |spec|
          name = spec.given_name or next
          if seen.key?(name)
            raise InputError.new("duplicate name #{Wording.quote(name)}: #{seen[name]} has it too",
              at: spec.location, hint: "rename one of them")
          end

          seen[name] = spec.location
        end
        seen.keys
      end

      #: (Integer) -> Location
      def argument(spec_index) = Location.new(file: "argument #{spec_index + 2}")

      #: (Array[String]) -> Hash[String, Node]
      def flags(keys)
        nodes = {} #: Hash[String, Node]
        keys.each { |key| flag(key)&.then { |node| nodes[key] = node } }
        nodes
      end

      #: (String) -> Node?
      def flag(key)
        location = Location.new(file: "--#{key}")
        case (value = @options[key])
        when String then Node.scalar(Folder.utf8(value), location)
        when Array then Node.list(value.map { |item| Node.scalar(Folder.utf8(item), location) }, location) unless value.empty?
        end
      end
    end
  end
end
