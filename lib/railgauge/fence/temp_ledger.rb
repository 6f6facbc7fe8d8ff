# frozen_string_literal: true

require "fileutils"

module Railgauge
  module Fence
    # The entries that a run's programs have added to /tmp and its like. The guards mark each one in this folder,
    # under its own path, before it is made.
    class TempLedger
      attr_reader :folder #: String

      # All that runs within one scratch folder shares one ledger.
      #: (String) -> void
      def initialize(inner_folder)
        @folder = File.join(System::Scratch.around(inner_folder), "ledger")
      end

      #: () -> void
      def remove_entries
        marks = Dir.glob("**/*", File::FNM_DOTMATCH, base: folder).select { |path| File.file?(File.join(folder, path)) }
        marks.each { |path| FileUtils.rm_rf("/#{path}") }
        FileUtils.rm_rf(folder)
      end
    end
  end
end
