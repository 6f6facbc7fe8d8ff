# frozen_string_literal: true

require "shellwords"

module Railgauge
  module Onboarding
    module Databases
      # Stops `init` before it contacts a database server on another host that the user has not named.
      class Reach
        # @rbs @workload: Workload

        #: (Workload) -> void
        def initialize(workload)
          @workload = workload
        end

        #: (Choice) -> void
        def check(choice)
          refuse_production(closed(choice.production_servers))
          refuse_development(closed(choice.servers))
        end

        private

        #: (Array[Datastores::Server]) -> Array[Datastores::Server]
        def closed(servers)
          allowed = Datastores::AllowedServers.new(@workload)
          servers.reject { |server| allowed.include?(server) }
        end

        # No hint may lead to copies on production's server.
        #: (Array[Datastores::Server]) -> void
        def refuse_production(servers)
          return if servers.empty?

          raise InputError.new("#{@workload.name} has only production's database, on #{servers.join(" and ")}",
            hint: "give config/database.yml one for development, or export DATABASE_URL with one on this machine")
        end

        #: (Array[Datastores::Server]) -> void
        def refuse_development(servers)
          return if servers.empty?

          options = servers.map { |server| "--allow #{Shellwords.escape(server.to_s)}" }.join(" ")
          raise InputError.new(
            "the development database of #{@workload.name} is on another host, #{servers.join(" and ")}, " \
              "which was not contacted",
            hint: "add `#{options}`. Trials then get copies on that server, and your database is only read. " \
              "Or export DATABASE_URL with a server on this machine, such as a container's port on 127.0.0.1"
          )
        end
      end
    end
  end
end
