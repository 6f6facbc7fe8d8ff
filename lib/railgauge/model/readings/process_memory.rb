# frozen_string_literal: true

module Railgauge
  # The bytes that one process holds, as the kernel counts them.
  class ProcessMemory < Reading
    attr_reader :pss #: Integer
    attr_reader :rss #: Integer
    attr_reader :private #: Integer
  end
end
