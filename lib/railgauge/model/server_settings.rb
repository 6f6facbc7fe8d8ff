# frozen_string_literal: true

module Railgauge
  # How the app is served. A setting that is nil was not given, so a workload's can show through a variant's.
  class ServerSettings < Value
    defaults workers: nil, threads: nil, preload: nil, command: nil, pool: nil

    # Zero means a single process.
    attr_reader :workers #: Integer?
    attr_reader :threads #: Integer?
    attr_reader :preload #: bool?
    # The words of another server's command, in place of Puma and the settings above.
    attr_reader :command #: Array[String]?
    # The fewest connections in each pool of Active Record. Only a search sets it.
    attr_reader :pool #: Integer?

    # These settings, with those not given taken from `defaults`. A command does not mix with other settings.
    #: (ServerSettings) -> ServerSettings
    def over(defaults)
      given = to_h.compact
      return defaults if given.empty?
      return self if command || defaults.command

      defaults.with(**given)
    end

    #: () -> Integer
    def worker_count = workers || 0

    #: () -> Integer
    def thread_count = threads || 1

    #: () -> Integer
    def process_count = [worker_count, 1].max

    # Over all its processes.
    #: () -> Integer
    def all_threads = process_count * thread_count

    # Whether it is known to serve one request at a time.
    #: () -> bool
    def serial? = command.nil? && worker_count <= 1 && thread_count == 1

    #: () -> bool
    def preload? = preload != false
  end
end
