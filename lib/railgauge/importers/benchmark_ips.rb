# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads what `json!` of benchmark-ips writes. A file is one process, and so one run of each report.
    class BenchmarkIps < Reader
      # @rbs override
      def tool = Tool.new(name: "benchmark-ips", kind: "script")

      # @rbs override
      def recognizes_file? = reports.any? && reports.all? { |report| report.key?("name") && report.key?("ips") }

      # @rbs override
      def read
        names = [] #: Array[String]
        reports.map do |report|
          name = Config::Name.free(report["name"].to_s, names)
          names << name
          Observation.new(name:, readings: {"time" => seconds_per_iteration(report)})
        end
      end

      private

      #: () -> Array[JsonPart]
      def reports = @file.json.items

      #: (JsonPart) -> Float
      def seconds_per_iteration(report)
        per_second = report["ips"].finite_number
        return 1.0 / per_second if per_second&.positive?

        @file.refuse("#{report["name"]} has no rate above zero")
      end
    end
  end
end
