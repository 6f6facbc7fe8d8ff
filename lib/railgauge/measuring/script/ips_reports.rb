# frozen_string_literal: true

module Railgauge
  module Measuring
    module Script
      # Makes a workload of each report of a benchmark-ips script.
      module IpsReports
        SIGN = %r{Benchmark\.ips|require\s*\(?["']benchmark/ips} #: Regexp
        SUITE = /^[^#\n]*(\bsuite:|:suite\s*=>|\.suite\s*=[^=])/ #: Regexp
        MOST_REPORTS = 64 #: Integer
        # It leaves room for a number that tells two names apart.
        NAME_LENGTH = 58 #: Integer

        #: (Workload) -> bool
        def self.possible_in?(workload)
          return false if workload.report || workload.builtin

          File.binread(workload.script.to_s).match?(SIGN)
        end

        # A suite's hooks belong to the gem's own timing. Most turn the GC off.
        #: (Workload) -> Array[Caveat]
        def self.caveats(workload)
          script = workload.script.to_s
          return [] unless File.binread(script).match?(SUITE)

          message = "The `suite` that #{File.basename(script)} gives benchmark-ips is not called. " \
            "To measure without the GC, give the variants `gc.disabled=true`."
          [Caveat.new(code: "setting_unused", message:, workload: workload.name)]
        end

        #: (Workload, Array[String]) -> void
        def self.check_count(workload, labels)
          return if labels.size <= MOST_REPORTS

          message = "#{workload.name} has #{labels.size} reports, and the most is #{MOST_REPORTS}"
          raise InputError.new(message, at: workload.location)
        end

        #: (Workload, Array[String]) -> Array[Workload]
        def self.workloads(workload, labels)
          return [workload] if labels.empty?

          check_count(workload, labels)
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
