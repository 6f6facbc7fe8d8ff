# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads what `hyperfine --export-json` writes. Each time is a process of its own, and so a run.
    module Hyperfine
      TOOL = "hyperfine" #: String
      KIND = "command" #: String

      #: (untyped) -> bool
      def self.match?(data) = data.is_a?(Hash) && data["results"].is_a?(Array) && data["results"].all? { |result| result.is_a?(Hash) && result["command"].is_a?(String) }

      # The same command twice is an A/A test.
      #: (InputFile) -> Array[Observation]
      def self.read(file)
        names = [] #: Array[String]
        file.data["results"].flat_map do |result|
          names << Config::Name.free(result["command"], names)
          failed = Array(result["exit_codes"]) - [0, 0.0, "0"]
          file.refuse("`#{names.last}` failed with exit code #{failed.first || "none"}, so its times are not those of its work", hint: "mend it, and run hyperfine again") unless failed.empty?
          labels = result["parameters"].is_a?(Hash) ? result["parameters"].transform_values(&:to_s) : {}
          file.seconds(result["times"], "times of `#{names.last}`").map { |seconds| Observation.new(name: names.last, labels:, readings: {"time" => seconds.to_f}) }
        end
      end
    end
  end
end
