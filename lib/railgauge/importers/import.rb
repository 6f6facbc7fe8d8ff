# frozen_string_literal: true

module Railgauge
  module Importers
    # Turns other tools' results, or some runs of Railgauge's own, into one run. It stores nothing.
    class Import
      # @rbs @paths: Array[String]
      # @rbs @keys: Array[String]?
      # @rbs @metric: MetricChoice

      #: (Array[String], ?by: String?, ?metric: String?, ?better: String?) -> void
      def initialize(paths, by: nil, metric: nil, better: nil)
        raise InputError.new("there is nothing to import", hint: "name some files, or run folders") if paths.empty?

        @paths = NaturalOrder.of_arguments(paths)
        @keys = by&.split(",")&.map(&:strip)
        @metric = MetricChoice.new(metric, better:)
      end

      #: (name: String) -> Run
      def run(name:) = Assembly.new(read_source, name:).build_run

      private

      #: () -> Assembly::_Source
      def read_source
        folders = @paths.select { |path| Store::RunFolder.new(path).started? }
        return ResultFiles.new(@paths, keys: @keys, metric: @metric) if folders.empty?
        return RunFolders.new(folders) if folders == @paths && !@keys && !@metric.given?

        raise InputError.new("run folders cannot be imported with files, --by or --metric",
          hint: "name run folders alone")
      end
    end
  end
end
