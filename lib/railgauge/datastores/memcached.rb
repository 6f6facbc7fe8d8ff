# frozen_string_literal: true

module Railgauge
  module Datastores
    # Gives each trial an empty memcached.
    class Memcached < CacheStore
      #: (Workload, notify: notify) -> void
      def initialize(workload, notify:)
        options = %w[-l 127.0.0.1 -U 0]
        # It refuses to run as root.
        options += %w[-u nobody] if Process.uid.zero?
        program = CacheServer::Program.new(name: "memcached", executables: %w[memcached], port_option: "-p", options:)
        super(program, workload, notify:)
      end
    end
  end
end
