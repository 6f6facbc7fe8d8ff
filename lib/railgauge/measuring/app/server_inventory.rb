# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # What a warm server runs with, and what it reaches outside itself.
      class ServerInventory
        SHARED_CACHES = /Redis|MemCache|Dalli/ #: Regexp
        DATABASE_PORTS = [3306, 5432, 27_017].freeze #: Array[Integer]
        PORT_IN_URL = %r{:(\d+)(/|\z)} #: Regexp
        RUNNERS = %w[bundle exec ruby].freeze #: Array[String]

        # @rbs @server: Server
        # @rbs @slot: Staging::Slot

        #: (Server) -> void
        def initialize(server)
          @server = server
          @slot = server.slot
        end

        # As a pilot records it.
        #: () -> Setup
        def setup
          proven = @server.prove.fetch(0)
          words = @slot.server.command
          server = words ? describe_command(words) : proven.server&.with(workers: @slot.server.worker_count)
          @slot.setup_from(proven.with(server:, database_latency:))
        end

        # What it shares with the other variants, in words.
        #: () -> Array[String]
        def services
          caches = shared_caches.map { |name| "a cache in #{name}" }
          caches + shared_ports.map { |port| "a service on port #{port}" }
        end

        #: () -> String?
        def puma_problem = @server.events.puma_config_error&.summary

        private

        # It may be only the jobs that use a database.
        #: () -> Float?
        def database_latency = (@server.prove + @server.jobs&.worker&.prove.to_a).filter_map(&:database_latency).first

        #: (Array[String]) -> ServerDescription
        def describe_command(words)
          program = (words.grep_v(/=/) - RUNNERS).first
          name = File.basename(program.to_s)
          ServerDescription.new(name:, version: @slot.gems.versions[name], workers: @server.workers.pids.size)
        end

        #: () -> Array[String]
        def shared_caches
          return [] unless @slot.workload.shared_cache

          @server.probe.proofs.filter_map(&:cache_store).grep(SHARED_CACHES).uniq
        end

        #: () -> Array[Integer]
        def shared_ports
          @server.rescan
          System::Ports.outgoing(@server.all_pids) - @slot.resources.ports - uncopied_database_ports
        end

        # Pilots::ScheduleChoice judges such a database by its address.
        #: () -> Array[Integer]
        def uncopied_database_ports
          return [] unless @slot.workload.shared_database

          named_port = @slot.database_url.to_s[PORT_IN_URL, 1]
          named_port ? [named_port.to_i, *DATABASE_PORTS] : DATABASE_PORTS
        end
      end
    end
  end
end
