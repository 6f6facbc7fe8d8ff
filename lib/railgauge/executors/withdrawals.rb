# frozen_string_literal: true

module Railgauge
  module Executors
    # The workloads that the controller has taken back from a worker, because their other rounds have settled them.
    # Each has an empty file beside the worker's folder.
    class Withdrawals
      PREFIX = "settled-" #: String

      # @rbs @folder: String

      #: (String) -> String
      def self.file_name(workload) = PREFIX + System::Cache.key(workload)

      #: (String) -> void
      def initialize(folder)
        @folder = folder
      end

      #: (Run, String) -> bool
      def settled?(_run, workload) = File.exist?(File.join(@folder, Withdrawals.file_name(workload)))
    end
  end
end
