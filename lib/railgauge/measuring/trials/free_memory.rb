# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Stops a run before the kernel has to kill some process of the user's.
      module FreeMemory
        LEAST_BYTES = 100 * 1024 * 1024 #: Integer

        #: () -> void
        def self.check
          free_bytes = System::Host.available_memory_bytes
          return if free_bytes.nil? || free_bytes >= LEAST_BYTES

          hint = "use `schedule: isolated`, or fewer `actions`"
          raise MeasureError.new("the machine is about to run out of memory", hint:)
        end
      end
    end
  end
end
