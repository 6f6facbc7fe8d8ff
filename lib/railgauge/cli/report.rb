# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints or saves the report of a stored run.
    class Report
      RRB = "rrb" #: String
      EXTENSIONS = {".json" => "json", ".html" => "html", ".htm" => "html", ".md" => "markdown", ".csv" => "csv"}.freeze #: Hash[String, String]

      # @rbs @folder: Store::RunFolder
      # @rbs @format: String
      # @rbs @output: String?
      # @rbs @console: Console

      #: (String?) -> String
      def self.format_of(file) = EXTENSIONS.fetch(File.extname(file.to_s).downcase, "terminal")

      #: (String, format: String?, output: String?, console: Console) -> void
      def initialize(folder, format:, output:, console:)
        @folder = Store::RunFolder.new(folder)
        @format = format || Report.format_of(output)
        @output = output
        @console = console
      end

      #: (baseline: String?, margin: String?) -> Integer
      def call(baseline:, margin:)
        fraction = margin && Config::Field.of(margin, "--margin", label: "margin").fraction
        findings = Analysis::Findings.of(Analysis::Review.of(@folder.read(lenient: true), baseline:, margin: fraction))
        output = @output
        raise InputError.new("--format rrb writes a file for each trial", hint: "name their folder with --output") if @format == RRB && !output

        output ? files(findings, output).each { |file, text| save(file, text) } : Result.new(format: @format, console: @console).show(findings)
        Main::DONE
      end

      private

      # Texts by path.
      #: (Analysis::Findings, String) -> Hash[String, String]
      def files(findings, output)
        case @format
        when RRB then Reports::RrbFiles.new(findings.run).to_h.transform_keys { |name| File.join(output, name) }
        when "markdown"
          markdown = Reports::Markdown.new(findings, charts: File.basename(output, ".*"))
          {output => markdown.to_s}.merge(markdown.charts.transform_keys { |name| File.join(File.dirname(output), name) })
        else {output => Reports::Formats::TABLE.fetch(@format).new(findings).to_s}
        end
      end

      #: (String, String) -> void
      def save(file, text)
        raise InputError.new("#{file} is part of the run", hint: "choose another --output") if File.exist?(file) && @folder.holds?(file)

        @console.save(file, text)
      end
    end
  end
end
