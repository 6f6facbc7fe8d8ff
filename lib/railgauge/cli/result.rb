# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints the findings of a run in one of Reports::Formats.
    class Result
      PAGE = "report.html" #: String
      # The format that also shows what `explain` has left in the run's folder.
      COMMENT = "comment" #: String

      # @rbs @findings: Analysis::Findings
      # @rbs @console: Console

      #: (Analysis::Findings, Console) -> void
      def initialize(findings, console)
        @findings = findings
        @console = console
      end

      #: (String, folder: String) -> String
      def text_in(format, folder:)
        return Reports::Formats::TABLE.fetch(format).new(@findings).to_s unless format == COMMENT

        blame = Profiles::SavedExplanation.new(folder, @findings.run.experiment).blame
        Reports::Comment.new(@findings, blame:).to_s
      end

      #: (String, folder: String) -> void
      def show(format, folder:) = @console.show(text_in(format, folder:))

      # For a run that has just been made: it also leaves the page in the run's folder.
      #: (String, folder: String) -> void
      def publish(format, folder:)
        show(format, folder:)
        page = File.join(folder, PAGE)
        System::AtomicFile.write(page, text_in("html", folder:))
        @console.tell("\nRun folder: #{folder}\nReport: #{page}")
      end
    end
  end
end
