# frozen_string_literal: true

module Railgauge
  module Config
    # Makes the workloads of a suite: the built-in one, or a checkout of ruby/ruby-bench.
    class SuiteReader
      CORE = "core" #: String
      INDEX = "benchmarks.yml" #: String
      # These need a harness that starts Ractors, or samples the GC.
      SPECIAL = %w[ractor_only default_harness].freeze #: Array[String]

      # @rbs @folder: Folder
      # @rbs @section: Section

      # The built-in workloads that a field names, called after the entry that holds it.
      #: (String, Field) -> Array[Workload]
      def self.family(name, field)
        members = Builtin.named(field.choice(Builtin::NAMES))
        members.map { |builtin| builtin.workload(members.one? ? name : "#{name}-#{builtin.part}") }
      end

      #: (Folder, Section) -> void
      def initialize(folder, section)
        @folder = folder
        @section = section
      end

      #: (Field) -> Array[Workload]
      def read(field) = (field.word == CORE) ? core : checkout(field)

      private

      #: () -> Array[Workload]
      def core
        @section["category"]&.refuse("the core suite has no categories", hint: "choose its workloads with `only`")
        members = chosen("only", Builtin::NAMES)&.flat_map { |name| Builtin.named(name) } || Builtin::TABLE.values
        members.uniq.map { |builtin| builtin.workload(builtin.name) }
      end

      #: (Field) -> Array[Workload]
      def checkout(field)
        root = @folder.find(field)
        scripts = scripts(File.join(root, "benchmarks"))
        field.expected("`#{CORE}` or a checkout of ruby-bench", hint: "there are no scripts in #{File.join(root, "benchmarks")}") if scripts.empty?
        names = selection(scripts.keys.sort, index(File.join(root, INDEX)))
        field.refuse("the suite has nothing to run", hint: "choose other workloads with `only` or `category`") if names.empty?
        names.map { |name| ProgramReader.new(@folder, @section).script_at(Name.from(name), scripts.fetch(name)) }
      end

      # By name: NAME.rb, NAME/benchmark.rb, or, in a folder without that file, FOLDER-NAME for each script that loads the harness.
      #: (String) -> Hash[String, String]
      def scripts(folder)
        Dir.glob("{,*/}*.rb", base: folder).each_with_object({}) do |path, found|
          file = File.join(folder, path)
          name = path.delete_suffix(".rb").delete_suffix("/benchmark")
          helper = name.include?("/") && (File.file?(File.join(File.dirname(file), "benchmark.rb")) || !File.binread(file).include?("run_benchmark"))
          found[name.tr("/", "-")] = file unless helper
        end
      end

      #: (String) -> Hash[String, Node]
      def index(file) = (YamlTree.new(file).parse(SourceText.new(file).read)&.entries if File.file?(file)) || {}

      # Names and categories add up.
      #: (Array[String], Hash[String, Node]) -> Array[String]
      def selection(names, index)
        plain = names.reject { |name| index[name]&.entries&.keys&.intersect?(SPECIAL) }
        by_category = plain.group_by { |name| index[name]&.entries&.[]("category")&.text || "other" }
        picked = [chosen("only", names), chosen("category", by_category.keys)&.flat_map { |category| by_category.fetch(category) }].compact
        picked.empty? ? plain : picked.flatten.uniq
      end

      #: (String, Array[String]) -> Array[String]?
      def chosen(key, known) = @section[key]&.filled_list&.map { |field| known.include?(field.text) ? field.text : field.choice(known) }
    end
  end
end
