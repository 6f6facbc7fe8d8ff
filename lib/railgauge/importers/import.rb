# frozen_string_literal: true

module Railgauge
  module Importers
    # Turns other tools' results into a run. It reads a file at a time, and stores nothing.
    class Import
      TOOLS = [RailsRubyBench, RubyBench, Hyperfine, BenchmarkIps].freeze #: Array[untyped]

      # @rbs @paths: Array[String]
      # @rbs @by: Array[String]?
      # @rbs @metric: String?
      # @rbs @better: String?
      # @rbs @tool: untyped
      # @rbs @caveats: Array[Caveat]
      # @rbs @seen: Hash[String, String]

      #: (Array[String], ?by: String?, ?metric: String?, ?better: String?) -> void
      def initialize(paths, by: nil, metric: nil, better: nil)
        raise InputError.new("there is nothing to import", hint: "name some files, or run folders") if paths.empty?

        @paths = paths
        @by = by&.split(",")&.map(&:strip)
        @metric = metric&.strip&.downcase
        @better = better
        @caveats = []
        @seen = {}
      end

      #: (name: String) -> Run
      def run(name:)
        folders = @paths.select { |path| Store::RunFolder.new(path).started? }
        return of_files(name) if folders.empty?
        raise InputError.new("run folders cannot be imported with files, --by or --metric", hint: "name run folders alone") if folders != @paths || @by || @metric

        source = RunFolders.new(folders.uniq { |path| File.realpath(path) })
        Assembly.new(source.observations, name:).run(name:, tool: RunFolders::TOOL, caveats: source.caveats) { |workload| source.workloads.fetch(workload) }
      end

      private

      #: (String) -> Run
      def of_files(name)
        extracts = own_metric
        grouping = Grouping.new(files.flat_map { |path| read(InputFile.new(path)) }, @by)
        raise InputError.new("--metric is for CSV, and these are results of #{@tool::TOOL}", hint: "leave it out") if @metric && @tool != PlainCsv

        Assembly.new(grouping.observations, name:).run(name:, tool: @tool::TOOL, caveats: @caveats + grouping.caveats) do |workload|
          Workload.new(name: workload, root: "", kind: @tool::KIND, mode: (@tool == RailsRubyBench) ? "throughput" : "latency", extracts:)
        end
      end

      # A folder stands for the results in it.
      #: () -> Array[String]
      def files
        @paths.flat_map do |path|
          next [path] unless File.directory?(path)

          found = Dir.children(path).grep(/\A[^.].*\.(json|csv)\z/i).sort - [Cohorts::OUTPUT]
          found.empty? ? InputFile.new(path).refuse("this folder is not a run, and holds no JSON or CSV") : found.map { |name| File.join(path, name) }
        end
      end

      #: (InputFile) -> Array[Observation]
      def read(file)
        tool = tool_of(file)
        file.refuse("this is from #{tool::TOOL}, and the files before it are from #{@tool::TOOL}", hint: "import one tool's results at a time") if tool != (@tool ||= tool)
        return [] if copy?(file)

        found = (tool == PlainCsv) ? PlainCsv.new(file, metric: @metric || "time").read : tool.read(file)
        file.refuse("this holds no result") if found.empty?
        places = {"file" => file.path, "folder" => File.dirname(file.path)}
        found.map { |each| each.with(labels: each.labels.merge(places)) }
      end

      #: (InputFile) -> untyped
      def tool_of(file)
        return PlainCsv unless file.json?

        TOOLS.find { |tool| tool.match?(file.data) } || file.refuse("this JSON is not the result of a tool that Railgauge knows", hint: PlainCsv::HINT)
      end

      # A copy would count as more evidence.
      #: (InputFile) -> bool
      def copy?(file)
        digest = file.digest
        first = @seen[digest]
        @seen[digest] ||= file.path
        @caveats << Caveat.new(code: "duplicate_file", message: "#{file.path} is the same as #{first}, and was left out.") if first
        !first.nil?
      end

      #: () -> Array[Extract]
      def own_metric
        name = @metric || "time"
        known = Metric::TABLE[name]
        raise InputError.new("for #{name}, #{known.better} is better", hint: "leave --better out") if known && @better && @better != known.better.to_s
        return [] if known
        return [Extract.new(name:, pattern: "", better: @better)] if @better && name.match?(/\A\w{1,32}\z/)

        raise InputError.new("unknown metric #{Config::Wording.quote(name)}", hint: "#{Config::Wording.choices(name, Metric::TABLE.keys)}; for one of your own, add --better lower or --better higher")
      end
    end
  end
end
