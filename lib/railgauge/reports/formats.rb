# frozen_string_literal: true

module Railgauge
  module Reports
    # The report formats by name. Each is used as `.new(findings).to_s`.
    module Formats
      # @rbs!
      #   interface _Format
      #     def new: (Analysis::Findings) -> _ToS
      #   end

      TABLE = {
        "terminal" => Terminal,
        "json" => Json,
        "markdown" => Markdown,
        "comment" => Comment,
        "html" => Html,
        "csv" => Csv,
        "trials-csv" => TrialsCsv
      }.freeze #: Hash[String, _Format]
    end
  end
end
