# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Fence
    # The entries that a run's programs have added to /tmp and its like. The guards mark each one in this folder,
    # under its own path, before it is made.
    class TempLedger
      SHARED_FOLDERS = "{/tmp,/var/tmp,/dev/shm}" #: String

      attr_reader :folder #: String

      # All that runs within one scratch folder shares one ledger.
      #: (String) -> void
      def initialize(inner_folder)
        @folder = File.join(System::Scratch.around(inner_folder), "ledger")
      end

      #: () -> void
      def remove_entries
        Dir.glob(SHARED_FOLDERS).map { |shared| File.realpath(shared) }.each do |shared|
          marked_names(shared).each { |name| FileUtils.rm_rf(File.join(shared.b, name.b)) }
        end
        FileUtils.rm_rf(folder)
      end

      private

      #: (String) -> Array[String]
      def marked_names(shared)
        marks = File.join(folder, shared)
        File.directory?(marks) ? Dir.children(marks) : []
      end
    end
  end
end
