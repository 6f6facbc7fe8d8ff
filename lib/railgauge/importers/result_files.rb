# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads the files of one tool, one at a time, and sorts their runs into variants.
    class ResultFiles
      # The first that recognizes a file reads it.
      JSON_READERS = [RailsRubyBench, RubyBench, Hyperfine, BenchmarkIps].freeze #: Array[singleton(Reader)]
      RESULT_NAME = /\A[^.].*\.(json|csv)\z/i #: Regexp

      # @rbs @metric: MetricChoice
      # @rbs @extracts: Array[Extract]
      # @rbs @tool: Tool?
      # @rbs @names_by_digest: Hash[String, String]
      # @rbs @copy_caveats: Array[Caveat]
      # @rbs @grouping: Grouping
      # @rbs @zeros: ZeroReadings

      # `keys` are those of `--by`.
      #: (Array[String], keys: Array[String]?, metric: MetricChoice) -> void
      def initialize(paths, keys:, metric:)
        @metric = metric
        @extracts = metric.extracts
        @names_by_digest = {}
        @copy_caveats = []
        files = paths.flat_map { |path| File.directory?(path) ? results_in(path) : [path] }
        @grouping = Grouping.new(files.flat_map { |path| read_file(InputFile.new(path)) }, keys)
        refuse_idle_metric
        @zeros = ZeroReadings.new(observations)
        @zeros.check
      end

      #: () -> String
      def tool_name = tool.name

      #: () -> Array[Observation]
      def observations = @grouping.observations

      #: () -> Array[String]
      def variant_names = @grouping.variant_names

      #: (String) -> Workload
      def workload(name) = tool.workload(name).with(extracts: @extracts)

      #: () -> Array[Caveat]
      def caveats = @copy_caveats + @grouping.caveats + @zeros.caveats

      private

      #: () -> Tool
      def tool = @tool || raise(ArgumentError, "no file has been read")

      #: (String) -> Array[String]
      def results_in(folder)
        children = NaturalOrder.sort(Dir.children(folder, encoding: Encoding::UTF_8)) - [Cohorts::OUTPUT]
        names = children.select { |name| name.scrub.match?(RESULT_NAME) }
        return names.map { |name| File.join(folder, name) } unless names.empty?

        raise InputError.new("this folder is not a run, and holds no JSON or CSV", at: Location.new(file: folder))
      end

      #: (InputFile) -> Array[Observation]
      def read_file(file)
        reader = reader_of(file)
        check_same_tool(reader.tool, file)
        return [] unless first_copy?(file)

        runs = reader.read
        file.refuse("this holds no result") if runs.empty?
        place = {"file" => file.name, "folder" => File.dirname(file.name)}
        runs.map { |run| run.with(labels: run.labels.merge(place)) }
      end

      #: (InputFile) -> Reader
      def reader_of(file)
        csv = PlainCsv.new(file, metric: @metric.name)
        readers = [csv, *JSON_READERS.map { |type| type.new(file) }] #: Array[Reader]
        reader = readers.find(&:recognizes_file?)
        reader || file.refuse("this JSON is not the result of a tool that Railgauge knows", hint: PlainCsv::HINT)
      end

      #: (Tool, InputFile) -> void
      def check_same_tool(own_tool, file)
        @tool ||= own_tool
        return if own_tool == tool

        file.refuse("this is from #{own_tool.name}, and the files before it are from #{tool_name}",
          hint: "import one tool's results at a time")
      end

      # A second copy would count as more evidence, so it gets a caveat and is left out.
      #: (InputFile) -> bool
      def first_copy?(file)
        digest = file.digest
        original = @names_by_digest[digest]
        @names_by_digest[digest] ||= file.name
        return true unless original

        message = "#{file.name} is the same as #{original}, and was left out. " \
          "If it was meant to be another run, export that run again."
        @copy_caveats << Caveat.new(code: "duplicate_file", message:)
        false
      end

      #: () -> void
      def refuse_idle_metric
        return if !@metric.given? || tool == PlainCsv::TOOL

        raise InputError.new("--metric is for CSV, and these are results of #{tool_name}", hint: "leave it out")
      end
    end
  end
end
