# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # What a warm server runs with, and what it reaches outside itself.
      class ServerInventory
        SHARED_CACHES = /Redis|MemCache|Dalli/ #: Regexp
        # A database that is not copied is judged by its address, in Sharing.
        DATABASE_PORTS = [3306, 5432, 27_017].freeze #: Array[Integer]

        # @rbs @server: Server

        #: (Server) -> void
        def initialize(server)
          @server = server
        end

        # The fields of a Sighting that do not depend on timing.
        #: () -> Hash[Symbol, untyped]
        def to_h = {setup:, services:, puma_problem:}

        private

        #: () -> Hash[String, untyped]
        def setup
          proof = @server.prove.fetch(0)
          @server.slot.setup(proof.merge("server" => server(proof)))
        end

        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def server(proof)
          slot = @server.slot
          command = slot.server.command or return proof.fetch("server").merge("workers" => slot.server.worker_count)
          name = File.basename((command.grep_v(/=/) - %w[bundle exec ruby]).first.to_s)
          {"name" => name, "version" => slot.gems.versions[name], "workers" => @server.workers.pids.size}.compact
        end

        #: () -> Array[String]
        def services
          caches = @server.slot.workload.shared_cache ? @server.ask("proof").filter_map { |proof| proof["cache_store"] }.grep(SHARED_CACHES).uniq : []
          ports = System::Ports.outgoing(@server.rescan.pids) - @server.slot.databases.values.map { |copy| copy.server.port } - @server.slot.services.ports.values
          ports -= [Integer(Staging::DataProvisioner.url_for(@server.slot.launch).to_s[/:(\d+)(\/|\z)/, 1] || 0), *DATABASE_PORTS] if @server.slot.workload.shared_database
          [*caches.map { |name| "a cache in #{name}" }, *ports.map { |port| "a service on port #{port}" }]
        end

        #: () -> String?
        def puma_problem
          error = @server.channel.events("puma_config_failed").first&.dig("errors", 0)
          error && ProbeClient::FailureEvidence.summary(error)
        end
      end
    end
  end
end
