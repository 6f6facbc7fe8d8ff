# frozen_string_literal: true

module Railgauge
  module System
    module Platforms
      # For the system calls that Ruby has no method for.
      module SystemCall
        # In verbose mode, Ruby warns of every `syscall`.
        #: (Integer, *(Integer | String)) -> Integer
        def self.make(number, *arguments)
          verbose = $VERBOSE
          begin
            $VERBOSE = nil
            Kernel.syscall(number, *arguments)
          ensure
            $VERBOSE = verbose
          end
        end
      end
    end
  end
end
