# frozen_string_literal: true

module Railgauge
  module System
    # One thread of a process, as the kernel knows it.
    class ThreadEntry < Value
      attr_reader :id #: Integer
      attr_reader :name #: String
    end
  end
end
