# frozen_string_literal: true

module Railgauge
  module Config
    # Makes a workload of a `script`, and finds the folder and the Gemfile that it runs with.
    class ScriptReader
      # The marks of a script that is written for ruby-bench.
      HARNESS = %r{harness/loader|^\s*require ["']harness["']|^\s*use_gemfile} #: Regexp
      # A script that times itself with Ruby's own library, unless it also has or may load something to measure.
      TIMES_ITSELF = /^[^#\n]*\bBenchmark\.(bmbm|bm|benchmark)\b/ #: Regexp
      MAY_BE_MEASURED = %r{run_benchmark|Benchmark\.ips|benchmark/ips|require_relative|^\s*load\b} #: Regexp
      HOW_TO_MEASURE = "a script calls `run_benchmark { ... }` or `Benchmark.ips`. " \
        "To time a whole program, give a workload `command:` in an experiment file" #: String
      MAX_BYTES = 64 * 1024 * 1024 #: Integer

      # @rbs @folder: Folder
      # @rbs @section: Section

      #: (Folder, Section) -> void
      def initialize(folder, section)
        @folder = folder
        @section = section
      end

      #: (String, Field) -> Workload
      def read(name, field)
        file = @folder.find_file(field, suffix: ".rb")
        field.expected("a script of at most 64 MB", hint: "#{file} is larger") if File.size(file) > MAX_BYTES
        refuse_other_kinds(file, field)
        workload = workload_of(name, file)
        arguments = @section.read("arguments") { |words| Words.command(words) }
        workload.with(arguments: arguments.to_a)
      end

      #: (String, String) -> Workload
      def workload_of(name, file)
        # Ruby code may declare any encoding, so it is only searched as bytes.
        code = File.binread(file)
        for_ruby_bench = code.match?(HARNESS)
        root = @section.read("dir") { |field| @folder.find_folder(field) }
        root ||= for_ruby_bench ? File.dirname(file) : Project.root_of(File.dirname(file))

        # A script of ruby-bench says so itself if it needs the Gemfile beside it.
        wants_gems = !for_ruby_bench || code.include?("use_gemfile")
        Workload.script(name, file, root:, bundled: wants_gems && Project.gemfile_in?(root))
      end

      private

      # Before any gem is installed.
      #: (String, Field) -> void
      def refuse_other_kinds(file, field)
        code = File.binread(file)
        name = File.basename(file)
        if name.match?(CommandLine::EXPERIMENT_FILE)
          for_driver = code.match?(/^benchmark:/)
          field.refuse("#{name} is a file of benchmark-driver, and no script", hint: HOW_TO_MEASURE) if for_driver
          field.refuse("#{name} is no script", hint: "`railgauge run FILE` runs an experiment file")
        end
        timer = code[TIMES_ITSELF, 1] unless code.match?(MAY_BE_MEASURED)
        field.refuse("#{name} times itself, with `Benchmark.#{timer}`", hint: HOW_TO_MEASURE) if timer
      end
    end
  end
end
