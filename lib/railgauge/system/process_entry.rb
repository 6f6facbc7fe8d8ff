# frozen_string_literal: true

module Railgauge
  module System
    # One row of the system's table of processes.
    class ProcessEntry < Value
      attr_reader :pid #: Integer
      attr_reader :parent_pid #: Integer
      attr_reader :group #: Integer
    end
  end
end
