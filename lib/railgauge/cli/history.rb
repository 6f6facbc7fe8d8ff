# frozen_string_literal: true

module Railgauge
  module CLI
    # Prints or saves the ratios of stored runs over time.
    class History < Command
      #: (Array[String]) -> Integer
      def call(folders)
        if folders.empty?
          raise InputError.new("no run is named", hint: "write it like `railgauge history railgauge-runs/*`")
        end

        findings_by_folder = folders.uniq.to_h { |folder| [folder.chomp("/"), findings_in(folder)] }
        text = render(Reports::History.new(findings_by_folder))
        output = options.text("output")
        output ? console.save(output, text) : console.show(text)
        ExitCode::DONE
      end

      private

      #: (String) -> Analysis::Findings
      def findings_in(folder) = Analysis::Findings.of(Store::RunFolder.new(folder).read(lenient: true))

      #: (Reports::History) -> String
      def render(history)
        case Report.format_for(options)
        when "json" then history.json
        when "html" then history.html
        else history.terminal
        end
      end
    end
  end
end
