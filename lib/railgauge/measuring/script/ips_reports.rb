# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Makes a workload of each report of a benchmark-ips script.
      module IpsReports
        SIGN = %r{Benchmark\.ips|require\s*\(?["']benchmark/ips} #: Regexp
        MOST_REPORTS = 64 #: Integer
        # It leaves room for a number that tells two names apart.
        NAME_LENGTH = 58 #: Integer

        #: (Workload) -> bool
        def self.possible_in?(workload)
          return false if workload.report || workload.builtin

          File.binread(workload.script.to_s).match?(SIGN)
        end

        #: (Workload, Array[String]) -> Array[Workload]
        def self.workloads(workload, labels)
          return [workload] if labels.empty?

          if labels.size > MOST_REPORTS
            message = "#{workload.name} has #{labels.size} reports, and the most is #{MOST_REPORTS}"
            raise InputError.new(message, at: workload.location)
          end

          taken = [] #: Array[String]
          labels.map do |label|
            name = Config::Name.free(Config::Name.from("#{workload.name}: #{label}", length: NAME_LENGTH), taken)
            taken << name
            workload.with(report: label, name:)
          end
        end
      end
    end
  end
end
