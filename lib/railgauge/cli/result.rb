# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints the findings of a run that has just been made, and leaves its page in its folder.
    class Result
      PAGE = "report.html" #: String

      # @rbs @format: String
      # @rbs @console: Console

      #: (format: String, console: Console) -> void
      def initialize(format:, console:)
        @format = format
        @console = console
      end

      #: (Analysis::Findings) -> void
      def show(findings) = @console.result(Reports::Formats::TABLE.fetch(@format).new(findings).to_s)

      #: (Analysis::Findings, String) -> void
      def publish(findings, folder)
        show(findings)
        System::AtomicFile.write(File.join(folder, PAGE), Reports::Html.new(findings).to_s)
        @console.tell("\nRun folder: #{folder}\nReport: #{File.join(folder, PAGE)}")
      end
    end
  end
end
