# frozen_string_literal: true

module Railgauge
  module Importers
    # Reads what `json!` of benchmark-ips writes. A file is one process, and so one run of each report.
    module BenchmarkIps
      TOOL = "benchmark-ips" #: String
      KIND = "script" #: String

      #: (untyped) -> bool
      def self.match?(data) = data.is_a?(Array) && !data.empty? && data.all? { |entry| entry.is_a?(Hash) && entry.key?("name") && entry.key?("ips") }

      #: (InputFile) -> Array[Observation]
      def self.read(file)
        file.data.each_with_object([]) do |entry, found|
          rate = entry["ips"]
          file.refuse("#{entry["name"]} has no rate above zero") unless rate.is_a?(Numeric) && rate.finite? && rate.positive?
          found << Observation.new(name: Config::Name.free(entry["name"].to_s, found.map(&:name)), readings: {"time" => 1.0 / rate})
        end
      end
    end
  end
end
