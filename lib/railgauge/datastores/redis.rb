# frozen_string_literal: true

module Railgauge
  module Datastores
    # Gives each trial an empty Redis, which saves nothing to disk.
    class Redis < CacheStore
      PROGRAM = CacheServer::Program.new(
        name: "Redis", executables: %w[redis-server valkey-server], port_option: "--port",
        options: ["--bind", "127.0.0.1", "--save", "", "--appendonly", "no"]
      ) #: CacheServer::Program

      #: (Workload, notify: notify) -> void
      def initialize(workload, notify:)
        super(PROGRAM, workload, notify:)
      end
    end
  end
end
