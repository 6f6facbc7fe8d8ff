# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints the findings of a run in one of Reports::Formats.
    class Result
      PAGE = "report.html" #: String

      # @rbs @findings: Analysis::Findings
      # @rbs @console: Console

      #: (Analysis::Findings, Console) -> void
      def initialize(findings, console)
        @findings = findings
        @console = console
      end

      #: (String) -> String
      def text_in(format) = Reports::Formats::TABLE.fetch(format).new(@findings).to_s

      #: (String) -> void
      def show(format) = @console.show(text_in(format))

      # For a run that has just been made: it also leaves the page in the run's folder.
      #: (String, folder: String) -> void
      def publish(format, folder:)
        show(format)
        page = File.join(folder, PAGE)
        System::AtomicFile.write(page, text_in("html"))
        @console.tell("\nRun folder: #{folder}\nReport: #{page}")
      end
    end
  end
end
