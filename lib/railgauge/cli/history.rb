# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints or saves the ratios of stored runs over time.
    class History
      # @rbs @folders: Array[String]
      # @rbs @format: String
      # @rbs @output: String?
      # @rbs @console: Console

      #: (Array[String], format: String?, output: String?, console: Console) -> void
      def initialize(folders, format:, output:, console:)
        raise InputError.new("no run is named", hint: "write it like `railgauge history railgauge-runs/*`") if folders.empty?

        @folders = folders
        @format = format || Report.format_of(output)
        @output = output
        @console = console
      end

      #: () -> Integer
      def call
        history = Reports::History.new(@folders.uniq.to_h { |path| [path.chomp("/"), Analysis::Findings.of(Store::RunFolder.new(path).read(lenient: true))] })
        text = history.public_send(%w[json html].include?(@format) ? @format : "terminal")
        output = @output
        output ? @console.save(output, text) : @console.result(text)
        Main::DONE
      end
    end
  end
end
