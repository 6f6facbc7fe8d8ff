# frozen_string_literal: true

module Railgauge
  module Config
    # Checks a whole tree of Nodes, from a file or the command line, and makes an Experiment of it.
    class ExperimentReader
      MIN_ROUNDS = 2 #: Integer
      MAX_ROUNDS = 1000 #: Integer
      MAX_SEED = 2**64 - 1 #: Integer
      MAX_WORKLOADS = 64 #: Integer
      MAX_VARIANTS = 16 #: Integer
      PLANNED_METRICS = %w[throughput startup db_time view_time queries].freeze #: Array[String]

      # @rbs @folder: Folder

      #: (Folder) -> void
      def initialize(folder)
        @folder = folder
      end

      #: (Node, default_name: String) -> Experiment
      def read(root, default_name:)
        # Keys that start with `x-` or `.` are homes for anchors.
        entries = root.entries.reject { |key, _| key.start_with?("x-", ".") }
        section = Section.new(Field.new(root.with(entries:), "the experiment"), Keys::EXPERIMENT)
        Experiment.new(
          name: section.read("name") { |field| Name.check(field.text, field.location) } || Name.from(default_name),
          **settings(section),
          workloads: named(section, "workloads", Keys::WORKLOAD, MAX_WORKLOADS).map { |name, node| WorkloadReader.new(@folder).read(name, node) },
          variants: named(section, "variants", Keys::VARIANT, MAX_VARIANTS).map { |name, node| VariantReader.new(@folder).read(name, node) }
        )
      end

      private

      #: (Section) -> Hash[Symbol, untyped]
      def settings(section)
        {
          seed: section["seed"]&.integer(0, MAX_SEED),
          max_rounds: section.read("rounds") { |field| rounds(field) },
          exact_rounds: section["rounds"]&.map?,
          margin: section["margin"]&.fraction,
          primary: section["primary"]&.filled_list&.map { |field| field.choice(Metric::TABLE.keys, planned: PLANNED_METRICS) }&.uniq
        }.compact
      end

      #: (Field) -> Integer
      def rounds(field)
        count = field.map? ? Section.new(field, Keys::ROUNDS).fetch("exactly",
          hint: "write it like `#{Keys::ROUNDS.example}`") : field
        count.integer(MIN_ROUNDS, MAX_ROUNDS)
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
