# frozen_string_literal: true

module Railgauge
  module Config
    # Checks a whole tree of Nodes, from a file or the command line, and makes an Experiment of it.
    class ExperimentReader
      MIN_ROUNDS = 2 #: Integer
      MAX_ROUNDS = 1000 #: Integer
      MAX_SEED = 2**64 - 1 #: Integer
      MAX_VARIANTS = 16 #: Integer

      # @rbs @folder: Folder
      # @rbs @workload_folder: Folder

      #: (Field) -> Integer
      def self.round_count(field) = field.integer(MIN_ROUNDS, MAX_ROUNDS)

      # The folders differ when the variants come from the command line, and the workloads from an app's own file.
      #: (Folder, ?workload_folder: Folder) -> void
      def initialize(folder, workload_folder: folder)
        @folder = folder
        @workload_folder = workload_folder
      end

      #: (Node, default_name: String) -> Experiment
      def read(root, default_name:)
        section = Section.new(Field.new(without_anchor_homes(root), "the experiment"), Keys::EXPERIMENT)
        workloads = WorkloadListReader.new(@workload_folder, section).read
        given = {
          name: name(section["name"], default_name),
          seed: section["seed"]&.integer(0, MAX_SEED),
          max_rounds: section.read("rounds") { |field| rounds(field) },
          exact_rounds: section["rounds"]&.map?
        }
        margins = section.read("margin") { |field| margins(field, workloads) }
        judged_by = {
          margin: margins&.[]("default"),
          margins: margins&.except("default"),
          primary: section.read("primary") { |field| Primaries.names(field, workloads) }
        }
        variants = variants(section)
        workloads.select(&:shared_database).each { |workload| require_database_url(workload, variants) }
        Experiment.new(workloads:, variants:, **given.compact, **judged_by.compact)
      end

      private

      # Otherwise the app would choose the database that trials write to, and in production mode that is the real one.
      #: (Workload, Array[Variant]) -> void
      def require_database_url(workload, variants)
        lacking = variants.select { |variant| workload.env.merge(variant.env)["DATABASE_URL"].to_s.strip.empty? }
        return if lacking.empty?

        whose = ", and variant #{Wording.quote(lacking.fetch(0).name)} has none" if lacking.size < variants.size
        raise InputError.new("`shared_database: true` needs a DATABASE_URL under `env`#{whose}",
          at: workload.location("shared_database"),
          hint: "name a database that trials may write to; the app's own choice could be the real one")
      end

      # Keys that start with `x-` or `.` are homes for anchors.
      #: (Node) -> Node
      def without_anchor_homes(root)
        root.with(entries: root.entries.reject { |key, _| key.start_with?("x-", ".") })
      end

      #: (Field?, String) -> String
      def name(field, default_name) = field ? Name.check(field.text, field.location) : Name.from(default_name)

      #: (Field) -> Integer
      def rounds(field)
        return ExperimentReader.round_count(field) unless field.map?

        exactly = Section.new(field, Keys::ROUNDS).fetch("exactly", hint: "write it like `#{Keys::ROUNDS.example}`")
        ExperimentReader.round_count(exactly)
      end

      # By metric, with "default" for the rest. A single margin is the default.
      #: (Field, Array[Workload]) -> Hash[String, Float]
      def margins(field, workloads)
        return {"default" => field.fraction} unless field.map?

        known = ["default", Experiment::ACTION_TIME] | Primaries.metric_names(workloads)
        field.node.entries.to_h do |key, node|
          metric = Field.at(key, node.location, label: "metric").choice(known)
          [metric, Field.new(node, "margin").fraction]
        end
      end

      #: (Section) -> Array[Variant]
      def variants(section)
        section.refuse_both("variants", "matrix")
        matrix = section["matrix"]
        return listed_variants(section) unless matrix

        reader = MatrixReader.new(@folder, matrix, most: MAX_VARIANTS)
        reader.read(compare: section["compare"], exclude: section["exclude"])
      end

      #: (Section) -> Array[Variant]
      def listed_variants(section)
        refuse_matrix_keys(section)
        nodes = NamedEntries.new("variants", Keys::VARIANT, most: MAX_VARIANTS).read(section)
        nodes.map { |name, node| VariantReader.new(@folder).read(name, node) }
      end

      #: (Section) -> void
      def refuse_matrix_keys(section)
        field = section.first_of(%w[compare exclude])
        return unless field

        field.refuse("`#{field.label}` needs a `matrix`", hint: "remove it, or write the variants as a matrix")
      end
    end
  end
end
