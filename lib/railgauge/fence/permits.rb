# frozen_string_literal: true

module Railgauge
  module Fence
    # What one variant's programs may write and reach, beside their resources, as the settings that both guards read.
    class Permits
      # @rbs @workload: Workload
      # @rbs @folder: String

      # The folder is theirs alone.
      #: (Workload, folder: String) -> void
      def initialize(workload, folder:)
        @workload = workload
        @folder = folder
      end

      # `watch_writes` has every write judged by the warden, which is slower and can name what it refuses.
      #: (watch_writes: bool) -> ProbeClient::ProbeSettings
      def settings(watch_writes:)
        paths, addresses = (@workload.allow - [Workload::ALLOW_ALL]).partition { |entry| entry.start_with?("/") }
        ProbeClient::ProbeSettings.of({
          "guard" => Guard.for(@workload),
          "slot" => @folder,
          "writable" => [@folder, *paths].map { |path| real_path(path) },
          "reachable" => addresses,
          "ledger" => TempLedger.new(@folder).folder,
          "watch_writes" => watch_writes
        })
      end

      private

      # Follows links as far as the path exists.
      #: (String) -> String
      def real_path(path)
        System::Utf8.labelled(File.realpath(path))
      rescue SystemCallError
        File.join(real_path(File.dirname(path)), File.basename(path))
      end
    end
  end
end
