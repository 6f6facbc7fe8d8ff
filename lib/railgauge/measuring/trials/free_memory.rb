# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Stops a run before the kernel has to kill some process of the user's.
      module FreeMemory
        LEAST_BYTES = 100 * 1024 * 1024 #: Integer
        # In a small container, that would be much of what there is.
        PARTS_OF_LIMIT = 10 #: Integer

        #: () -> void
        def self.check
          free_bytes = System::Host.available_memory_bytes
          return if free_bytes.nil? || free_bytes >= LEAST_BYTES

          hint = "use `schedule: isolated`, or fewer `actions`"
          limit = System::Platform.current.memory_limit_bytes
          raise MeasureError.new("the machine is about to run out of memory", hint:) unless limit
          return if free_bytes >= limit / PARTS_OF_LIMIT

          message = "the container is about to reach its memory limit of #{limit / 1024 / 1024} MB"
          raise MeasureError.new(message, hint: "raise the limit, #{hint}")
        end
      end
    end
  end
end
