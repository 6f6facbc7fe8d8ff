# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints or saves the report of a stored run.
    class Report
      # @rbs @folder: Store::RunFolder
      # @rbs @format: String
      # @rbs @output: String?
      # @rbs @console: Console

      #: (String, format: String?, output: String?, console: Console) -> void
      def initialize(folder, format:, output:, console:)
        @folder = Store::RunFolder.new(folder)
        extension = File.extname(output.to_s).delete_prefix(".").downcase
        @format = format || (Reports::Formats::TABLE.key?(extension) ? extension : "terminal")
        @output = output
        @console = console
      end

      #: () -> Integer
      def call
        text = Reports::Formats::TABLE.fetch(@format).new(Analysis::Findings.of(@folder.read)).to_s
        output = @output
        output ? save(output, text) : @console.result(text)
        Main::DONE
      end

      private

      #: (String, String) -> void
      def save(file, text)
        raise InputError.new("#{file} is part of the run", hint: "choose another --output") if @folder.holds?(file)

        FileUtils.mkdir_p(File.dirname(file))
        File.write(file, text)
      rescue Errno::EISDIR, Errno::EACCES, Errno::ENOTDIR, Errno::EEXIST, Errno::ENOENT, Errno::EROFS => error
        raise InputError, "cannot write #{file}: #{System::Reason.of(error)}"
      end
    end
  end
end
