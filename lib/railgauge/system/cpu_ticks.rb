# frozen_string_literal: true

module Railgauge
  module System
    # The time of all cores since the machine started, in the kernel's own unit.
    class CpuTicks < Value
      attr_reader :total #: Integer
      # The part that the host of a virtual machine gave to others.
      attr_reader :stolen #: Integer
    end
  end
end
