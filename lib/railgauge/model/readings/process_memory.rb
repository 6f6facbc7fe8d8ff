# frozen_string_literal: true

module Railgauge
  # The bytes that one process holds, as the kernel counts them.
  class ProcessMemory < Reading
    defaults anonymous: nil

    attr_reader :pss #: Integer
    attr_reader :rss #: Integer
    attr_reader :private #: Integer
    # The part of `rss` that no file backs. It stays the same when another process starts, or a shared page is copied.
    attr_reader :anonymous #: Integer?
  end
end
