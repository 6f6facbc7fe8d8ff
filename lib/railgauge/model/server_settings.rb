# frozen_string_literal: true

module Railgauge
  # How Puma runs. A setting that is nil was not given, so a workload's can show through a variant's.
  class ServerSettings < Value
    DEFAULTS = {workers: nil, threads: nil, preload: nil}.freeze #: Hash[Symbol, untyped]

    # Zero means a single process.
    attr_reader :workers #: Integer?
    attr_reader :threads #: Integer?
    attr_reader :preload #: bool?

    #: (ServerSettings) -> ServerSettings
    def over(defaults) = defaults.with(**to_h.compact)

    #: () -> Integer
    def worker_count = workers || 0

    #: () -> Integer
    def thread_count = threads || 1

    #: () -> bool
    def preload? = preload != false
  end
end
