# frozen_string_literal: true

module Railgauge
  module Config
    # The benchmarks in a checkout of ruby/ruby-bench.
    class RubyBenchCheckout
      INDEX = "benchmarks.yml" #: String
      # A benchmark with one of these keys in the index is about Ractors or the GC, and runs only if it is chosen.
      SPECIAL_KEYS = %w[ractor_only default_harness].freeze #: Array[String]
      # The categories that are run in Ractors, by the key that marks their members.
      RACTOR_CATEGORIES = {"ractor" => "ractor", "ractor-only" => "ractor_only"}.freeze #: Hash[String, String]

      # @rbs @root: String
      # @rbs @scripts: Hash[String, String]?
      # @rbs @index: Hash[String, Node]?

      #: (String) -> void
      def initialize(root)
        @root = root
      end

      #: () -> String
      def scripts_folder = File.join(@root, "benchmarks")

      # The file of each benchmark, by name.
      #: () -> Hash[String, String]
      def scripts = @scripts ||= find_scripts

      #: () -> Array[String]
      def names = scripts.keys.sort

      # Those that need no special harness.
      #: () -> Array[String]
      def ordinary_names = names.reject { |name| SPECIAL_KEYS.any? { |key| listed(name, key) } }

      #: () -> Hash[String, Array[String]]
      def names_by_category
        plain = names.reject { |name| marked?(name, "ractor_only") }
        of_ractors = RACTOR_CATEGORIES.transform_values { |key| names.select { |name| marked?(name, key) } }
        categories = plain.group_by { |name| listed(name, "category")&.text || "other" }
        categories.merge(of_ractors.reject { |_category, members| members.empty? })
      end

      # Whether its block expects the arguments that Ractors get.
      #: (String) -> bool
      def needs_ractors?(name) = listed(name, "default_harness")&.text == "harness-ractor"

      # One that is only about Ractors, and does not need them from a harness, starts its own.
      #: (String) -> bool
      def bears_ractors?(name) = needs_ractors?(name) || !marked?(name, "ractor_only")

      private

      # NAME.rb and NAME/benchmark.rb are NAME. In a folder without that file, each benchmark is FOLDER-NAME.
      #: () -> Hash[String, String]
      def find_scripts
        scripts = {} #: Hash[String, String]
        Dir.glob("{,*/}*.rb", base: scripts_folder).each do |path|
          file = File.join(scripts_folder, path)
          name = path.delete_suffix(".rb").delete_suffix("/benchmark")
          next if name.include?("/") && helper?(file)

          scripts[name.tr("/", "-")] = file
        end
        scripts
      end

      #: (String) -> bool
      def helper?(file)
        return true if File.file?(File.join(File.dirname(file), "benchmark.rb"))

        !File.binread(file).include?("run_benchmark")
      end

      #: (String, String) -> bool
      def marked?(name, key) = listed(name, key)&.text == "true"

      # What the index says of a benchmark under one key.
      #: (String, String) -> Node?
      def listed(name, key)
        entry = index[name]
        entry[key] if entry
      end

      #: () -> Hash[String, Node]
      def index = @index ||= read_index

      #: () -> Hash[String, Node]
      def read_index
        file = File.join(@root, INDEX)
        root = Yaml::TreeBuilder.read(file) if File.file?(file)
        root ? root.entries : {}
      end
    end
  end
end
