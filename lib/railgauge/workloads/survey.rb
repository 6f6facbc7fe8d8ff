# frozen_string_literal: true

module Railgauge
  module Workloads
    # What a warm server runs with, and what it reaches outside itself.
    class Survey
      SHARED_CACHES = /Redis|MemCache|Dalli/ #: Regexp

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
        proof.except("pid").merge(
          "server" => proof.fetch("server").merge("workers" => @server.slot.server.worker_count), "gems" => @server.slot.gems.versions
        )
      end

      #: () -> Array[String]
      def services
        caches = @server.ask("proof").filter_map { |proof| proof["cache_store"] }.grep(SHARED_CACHES).uniq
        ports = System::Ports.outgoing(@server.rescan.pids) - [@server.slot.database&.port]
        [*caches.map { |name| "a cache in #{name}" }, *ports.map { |port| "a service on port #{port}" }]
      end

      #: () -> String?
      def puma_problem
        error = @server.channel.events("puma_config_failed").first&.dig("errors", 0)
        error && "#{error["class"]}: #{error["message"].to_s.lines.first.to_s.strip[0, 200]}"
      end
    end
  end
end
