# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # How long a program may take over one step, with the words for when it takes longer.
      class TimeLimit < Value
        defaults advice: nil

        attr_reader :seconds #: Float
        # The workload's key that sets it.
        attr_reader :key #: String
        # Such as "did not boot".
        attr_reader :failure #: String
        # What else the user could look at.
        attr_reader :advice #: String?

        #: (Workload, String, ?advice: String?) -> TimeLimit
        def self.of_boot(workload, failure, advice: nil)
          new(seconds: workload.boot_timeout_seconds, key: "boot_timeout", failure:, advice:)
        end

        #: (Workload, String) -> TimeLimit
        def self.of_action(workload, failure)
          new(seconds: workload.request_timeout_seconds, key: workload.kind_traits.timeout_key, failure:)
        end

        #: () -> String
        def problem = "#{failure} within #{format("%g", seconds)} s"

        #: () -> String
        def hint = ["if it needs longer, raise the workload's #{key}", advice].compact.join("; ")
      end
    end
  end
end
