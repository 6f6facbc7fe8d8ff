# frozen_string_literal: true

module Railgauge
  module Config
    module Arguments
      # The options of `compare`, as the entries that an experiment file would have for them.
      class Options
        EXPERIMENT_KEYS = %w[name seed rounds margin primary].freeze #: Array[String]
        TRAFFIC_KEYS = %w[paths scenario preset].freeze #: Array[String]
        LOAD_KEYS = %w[mode schedule actions iterations warmup users rate p99].freeze #: Array[String]
        WORKLOAD_KEYS = (TRAFFIC_KEYS + LOAD_KEYS).freeze #: Array[String]

        # @rbs @values: CommandLine::options

        #: (CommandLine::options) -> void
        def initialize(values)
          @values = values
        end

        # Whether they say what an app's users do.
        #: () -> bool
        def traffic? = TRAFFIC_KEYS.any? { |key| node(key) }

        #: () -> Hash[String, Node]
        def workload_entries
          primary = node("p99")&.with(text: Mode::CAPACITY.primary) unless node("primary")
          entries_of(WORKLOAD_KEYS).merge({"mode" => mode_node, "primary" => primary}.compact)
        end

        # A workload of a file, without the keys that these options replace or make idle.
        #: (Node) -> Node
        def override(workload)
          return workload unless workload.map?

          given = workload_entries
          scenario = given["scenario"]
          given["scenario"] = from_current_folder(scenario) if scenario
          workload.with(entries: workload.entries.except(*replaced_keys).merge(given))
        end

        # Of a whole experiment file, the apps, asked for these paths.
        #: (Experiment) -> Experiment
        def replace_paths(experiment)
          paths = node("paths")
          return experiment unless paths

          field = Field.new(Node.map({"paths" => paths}, paths.location), "the options")
          apps = experiment.workloads.select { |workload| workload.kind_traits.serves_http }
          field.refuse("no workload of the file is an app", hint: "leave --path out") if apps.empty?
          reader = AppReader.new(Folder.current, Section.new(field, Keys::WORKLOAD))
          experiment.with(workloads: apps.map { |workload| reader.add_traffic(workload) })
        end

        #: () -> Hash[String, Node]
        def experiment_entries
          entries = entries_of(EXPERIMENT_KEYS)
          exactly = node("exactly")
          entries["rounds"] = exact_rounds(exactly) if exactly
          margin = node("margin")
          entries["margin"] = margins_by_metric(margin) if margin&.text&.include?("=")
          entries
        end

        #: () -> Array[String]
        def allowed
          given = node("allow")
          given ? AllowReader.new(Folder.current).read(Field.new(given, "allow")) : []
        end

        # With those that hold for every workload, of a file or not.
        #: (Experiment) -> Experiment
        def apply_to_workloads(experiment) = replace_rows(replace_latency(add_ignored(add_allowed(experiment))))

        private

        # With what `--allow` opens, beside what each workload allows already.
        #: (Experiment) -> Experiment
        def add_allowed(experiment)
          entries = allowed
          workloads = experiment.workloads.map do |workload|
            workload.with(allow: AllowReader.joined(workload.allow + entries))
          end
          experiment.with(workloads:)
        end

        # With the patterns of `--ignore`, beside each workload's own.
        #: (Experiment) -> Experiment
        def add_ignored(experiment)
          given = node("ignore")
          return experiment unless given

          patterns = Patterns::IgnoreReader.read(Field.new(given, "ignore"))
          workloads = experiment.workloads.map do |workload|
            workload.with(ignore: Patterns::IgnoreReader.joined(workload.ignore + patterns))
          end
          experiment.with(workloads:)
        end

        #: (Experiment) -> Experiment
        def replace_latency(experiment)
          given = node("database_latency")
          return experiment unless given

          seconds = Databases::LatencyReader.read(Field.new(given, "database latency"))
          experiment.with(workloads: experiment.workloads.map { |one| one.with(database_latency_seconds: seconds) })
        end

        #: (Experiment) -> Experiment
        def replace_rows(experiment)
          given = node("rows")
          return experiment unless given

          rows = Databases::RowsReader.read_option(Field.new(given, "rows"))
          workloads = experiment.workloads.map { |workload| workload.with(rows:) }
          workloads.each { |workload| Databases::RowsReader.check(workload, at: given.location) }
          experiment.with(workloads:)
        end

        # A limit on the p99 goes with one mode alone, which so need not be named.
        #: () -> Node?
        def mode_node = node("mode") || node("p99")&.with(text: Mode::CAPACITY.name)

        # A preset stays, since it also makes the data.
        #: () -> Array[String]
        def replaced_keys
          keys = keys_of_other_modes
          keys += %w[paths scenario] if traffic?
          keys += %w[primary] if node("primary")
          keys += %w[users] if node("p99")
          keys
        end

        #: () -> Array[String]
        def keys_of_other_modes
          name = mode_node
          return [] unless name

          mode = Mode::TABLE.fetch(Field.new(name, "mode").choice(Mode::TABLE.keys))
          keys = Mode::TABLE.values.flat_map(&:keys) - mode.keys
          mode.interleaves ? keys : [*keys, "schedule"]
        end

        # The file's own paths start from its folder.
        #: (Node) -> Node
        def from_current_folder(file) = file.with(text: Folder.current.find_file(Field.new(file, "scenario")))

        #: (Node) -> Node
        def exact_rounds(count)
          raise InputError.new("--rounds is given too", at: count.location, hint: "keep one of them") if node("rounds")

          Node.map({"exactly" => count}, count.location)
        end

        # Such as `2%,pss=5%`.
        #: (Node) -> Node
        def margins_by_metric(margin)
          entries = margin.text.split(",").to_h do |part|
            metric, _, size = part.rpartition("=")
            [metric.empty? ? "default" : metric, Node.scalar(size, margin.location)]
          end
          Node.map(entries, margin.location)
        end

        #: (Array[String]) -> Hash[String, Node]
        def entries_of(keys)
          entries = {} #: Hash[String, Node]
          keys.each do |key|
            given = node(key)
            entries[key] = given if given
          end
          entries
        end

        #: (String) -> Node?
        def node(key)
          location = Location.new(file: "--#{key.tr("_", "-")}")
          case (value = @values[key])
          when String then scalar(value, location)
          when Array then Node.list(value.map { |item| scalar(item, location) }, location) unless value.empty?
          end
        end

        #: (String, Location) -> Node
        def scalar(text, location) = Node.scalar(System::Utf8.labelled(text), location)
      end
    end
  end
end
