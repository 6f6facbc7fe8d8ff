# frozen_string_literal: true

module Railgauge
  module Config
    # Checks a whole tree of Nodes, from a file or the command line, and makes an Experiment of it.
    class ExperimentReader
      MIN_ROUNDS = 2 #: Integer
      MAX_ROUNDS = 1000 #: Integer
      MAX_SEED = 2**64 - 1 #: Integer
      MAX_WORKLOADS = 64 #: Integer
      MAX_EXPANDED = 128 #: Integer
      MAX_VARIANTS = 16 #: Integer
      MAX_SEEDS = 16 #: Integer

      # @rbs @folder: Folder
      # @rbs @workload_folder: Folder

      #: (Field) -> Integer
      def self.round_count(field) = field.integer(MIN_ROUNDS, MAX_ROUNDS)

      #: (Folder, ?workload_folder: Folder) -> void
      def initialize(folder, workload_folder: folder)
        @folder = folder
        @workload_folder = workload_folder
      end

      #: (Node, default_name: String) -> Experiment
      def read(root, default_name:)
        # Keys that start with `x-` or `.` are homes for anchors.
        entries = root.entries.reject { |key, _| key.start_with?("x-", ".") }
        section = Section.new(Field.new(root.with(entries:), "the experiment"), Keys::EXPERIMENT)
        name = section["name"]
        workloads = workloads(section)
        Experiment.new(
          name: name ? Name.check(name.text, name.location) : Name.from(default_name),
          **settings(section, workloads), workloads:, variants: variants(section)
        )
      end

      private

      #: (Section, Array[Workload]) -> Hash[Symbol, untyped]
      def settings(section, workloads)
        {
          seed: section["seed"]&.integer(0, MAX_SEED),
          max_rounds: section.read("rounds") { |field| rounds(field) },
          exact_rounds: section["rounds"]&.map?,
          **section.read("margin") { |field| margins(field, workloads) }.to_h,
          primary: section.read("primary") { |field| Primaries.names(field, workloads) }
        }.compact
      end

      # One for all metrics, or a map in which `default` is for the rest.
      #: (Field, Array[Workload]) -> Hash[Symbol, untyped]
      def margins(field, workloads)
        return {margin: field.fraction} unless field.map?

        known = ["default", *workloads.flat_map { |workload| workload.metrics.keys }].uniq
        given = field.node.entries.to_h { |name, node| [Field.new(Node.scalar(name, node.location), "metric").choice(known), Field.new(node, "margin").fraction] }
        {margin: given["default"], margins: given.except("default")}
      end

      #: (Section) -> Array[Variant]
      def variants(section)
        section.refuse_both("variants", "matrix")
        matrix = section["matrix"]
        return MatrixReader.new(@folder, matrix, most: MAX_VARIANTS).read(compare: section["compare"], exclude: section["exclude"]) if matrix

        (section["compare"] || section["exclude"])&.then { |field| field.refuse("`#{field.label}` needs a `matrix`", hint: "remove it, or write the variants as a matrix") }
        named(section, "variants", Keys::VARIANT, MAX_VARIANTS).map { |name, node| VariantReader.new(@folder).read(name, node) }
      end

      #: (Section) -> Array[Workload]
      def workloads(section)
        suite = section["suite"]&.then { |field| {"suite" => Node.map({"suite" => field.node}, field.location)} }
        nodes = (suite && !section["workloads"]) ? suite : named(section, "workloads", Keys::WORKLOAD, MAX_WORKLOADS).merge(suite || {})
        written = nodes.flat_map { |name, node| WorkloadReader.new(@workload_folder).read(name, node) }
        check(written)
        Primaries.new(written, section["primary"]).workloads.flat_map { |workload| mixes(workload, section["seeds"]) }
      end

      # A suite or a built-in family is several workloads.
      #: (Array[Workload]) -> void
      def check(workloads)
        extra = workloads[MAX_EXPANDED]
        raise InputError.new("there are #{workloads.size} workloads, and the most is #{MAX_EXPANDED}", at: extra.location, hint: "choose some with `only` or `category`") if extra

        again = workloads.group_by(&:name).values.find { |same| same.size > 1 }&.last
        raise InputError.new("two workloads are named #{Wording.quote(again.name)}", at: again.location, hint: "rename one, or leave it out of its suite with `only`") if again
      end

      # Only an app has a mix of actions.
      #: (Workload, Field?) -> Array[Workload]
      def mixes(workload, field)
        seeds = field && seeds(field)
        return [workload] unless seeds && workload.kind_traits.serves_http

        seeds.map { |seed| workload.with(name: "#{workload.name} (seed #{seed})", mix_seed: seed, mix_of: workload.name) }
      end

      #: (Field) -> Array[Integer]
      def seeds(field)
        seeds = field.filled_list.map { |item| item.integer(0, MAX_SEED) }
        field.refuse("a seed is listed twice", hint: "each gives one mix") if seeds.uniq != seeds
        field.refuse("there are #{seeds.size} seeds, and the most is #{MAX_SEEDS}", hint: "a few are enough") if seeds.size > MAX_SEEDS
        seeds
      end

      #: (Field) -> Integer
      def rounds(field)
        count = field.map? ? Section.new(field, Keys::ROUNDS).fetch("exactly",
          hint: "write it like `#{Keys::ROUNDS.example}`") : field
        ExperimentReader.round_count(count)
      end

      #: (Section, String, Keys, Integer) -> Hash[String, Node]
      def named(section, key, keys, most)
        field = section.fetch(key, hint: "add `#{key}: {#{keys.example}}`")
        entries = field.entries(example: "#{key}: {#{keys.example}}")
        field.refuse("#{key} is empty", hint: "indent at least one under it, like `#{keys.example}`") if entries.empty?
        if entries.size > most
          field.refuse("there are #{entries.size} #{key}, and the most is #{most}", hint: "split the experiment")
        end
        entries.each do |name, node|
          Name.check(name, node.location)
          refuse_stray_key(name, node, keys)
        end
      end

      # Wrong indentation turns a key into a name, and in `{jit:off}` a whole setting would become a plain variant.
      #: (String, Node, Keys) -> void
      def refuse_stray_key(name, node, keys)
        key = name[/\A[^:=]*/].to_s
        return if node.kind == :map || !keys.names.include?(key) || (node.kind == :null && key == name)

        raise InputError.new("`#{key}` stands where a name should be", at: node.location,
          hint: "that key belongs #{keys.place}, like `#{keys.example}`")
      end
    end
  end
end
