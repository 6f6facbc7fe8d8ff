# frozen_string_literal: true

module Railgauge
  module Config
    # The benchmarks in a checkout of ruby/ruby-bench.
    class RubyBenchCheckout
      INDEX = "benchmarks.yml" #: String
      # A benchmark with one of these keys in the index needs a harness that starts Ractors, or samples the GC.
      SPECIAL_KEYS = %w[ractor_only default_harness].freeze #: Array[String]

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
      def names_by_category = ordinary_names.group_by { |name| listed(name, "category")&.text || "other" }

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
