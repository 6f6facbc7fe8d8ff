# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints or saves the report of a stored run.
    class Report < Command
      RRB = "rrb" #: String
      EXTENSIONS = {
        ".json" => "json", ".html" => "html", ".htm" => "html", ".md" => "markdown", ".csv" => "csv"
      }.freeze #: Hash[String, String]

      # That of --format, or else the one that the extension of --output stands for.
      #: (Options) -> String
      def self.format_for(options)
        extension = File.extname(options.text("output").to_s).downcase
        options.text("format") || EXTENSIONS.fetch(extension, "terminal")
      end

      #: (String) -> Integer
      def call(path)
        folder = Store::RunFolder.new(path)
        findings = findings_in(folder)
        output = options.text("output")
        if output
          files_of(findings, output, path).each { |file, text| save(file, text, folder) }
        else
          show(findings, path)
        end
        ExitCode::DONE
      end

      private

      #: () -> String
      def format_name = Report.format_for(options)

      #: (Store::RunFolder) -> Analysis::Findings
      def findings_in(folder)
        margin = options.field("margin")&.fraction
        run = Analysis::Review.of(folder.read(lenient: true), baseline: options.text("baseline"), margin:)
        Analysis::Findings.of(run)
      end

      #: (Analysis::Findings, String) -> void
      def show(findings, folder)
        if format_name == RRB
          raise InputError.new("--format rrb writes a file for each trial", hint: "name their folder with --output")
        end

        Result.new(findings, console).show(format_name, folder:)
      end

      # Texts by path.
      #: (Analysis::Findings, String, String) -> Hash[String, String]
      def files_of(findings, output, folder)
        case format_name
        when RRB then within(output, Reports::RrbFiles.new(findings.run).to_h)
        when "markdown" then markdown_files(findings, output)
        else {output => Result.new(findings, console).text_in(format_name, folder:)}
        end
      end

      # The charts go beside the document.
      #: (Analysis::Findings, String) -> Hash[String, String]
      def markdown_files(findings, output)
        markdown = Reports::Markdown.new(findings, charts: File.basename(output, ".*"))
        {output => markdown.to_s}.merge(within(File.dirname(output), markdown.charts))
      end

      #: (String, Hash[String, String]) -> Hash[String, String]
      def within(folder, texts_by_name) = texts_by_name.transform_keys { |name| File.join(folder, name) }

      #: (String, String, Store::RunFolder) -> void
      def save(file, text, run_folder)
        if File.exist?(file) && run_folder.holds?(file)
          raise InputError.new("#{file} is part of the run", hint: "choose another --output")
        end

        console.save(file, text)
      end
    end
  end
end
