# frozen_string_literal: true

module Railgauge
  module Importers
    # A program whose results can be imported, and the sort of workload that it measures.
    class Tool < Value
      defaults mode: Mode::LATENCY.name

      attr_reader :name #: String
      attr_reader :kind #: String
      attr_reader :mode #: String

      # The program is not at hand, so the workload has no folder.
      #: (String) -> Workload
      def workload(name) = Workload.new(name:, root: "", kind:, mode:)
    end
  end
end
