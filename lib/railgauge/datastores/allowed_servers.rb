# frozen_string_literal: true

require "json"

module Railgauge
  module Datastores
    # The database servers that Railgauge may connect to: those on this machine, and those that `allow` names.
    class AllowedServers
      # @rbs @workload: Workload

      #: (Workload) -> void
      def initialize(workload)
        @workload = workload
      end

      # `allow: all` names none, since the app's settings may well lead to production.
      #: (Server) -> bool
      def include?(server) = @workload.allow.include?(server.to_s) || server.local?

      # Refuses them unless it includes them all.
      #: (Array[Server], ?at: Location?) -> void
      def check(servers, at: nil)
        closed = servers.reject { |server| include?(server) }
        return if closed.empty?

        problem = "the database of #{@workload.name} is on another host, #{closed.join(" or ")}"
        hint = [way_to_allow(closed), other_way(closed.fetch(0))].join(". ")
        raise InputError.new("#{problem}, which `allow` does not name", at:, hint:)
      end

      private

      #: (Array[Server]) -> String
      def way_to_allow(closed)
        entries = @workload.allow - [Workload::ALLOW_ALL] + closed.map(&:to_s)
        line = "give the workload `allow: [#{entries.map(&:to_json).join(", ")}]`"
        line += @workload.allows_all? ? " in place of `all`" : ", or use --allow"
        return "#{line}. With `shared_database`, trials then write to it" if @workload.shared_database

        "#{line}. Trials then get copies on that server, and your database is only read"
      end

      #: (Server) -> String
      def other_way(server)
        return "Or point DATABASE_URL at a server on this machine" if System::HostNames.addresses(server.host).any?

        "But #{server.host} is not known here: from outside Compose, point DATABASE_URL at its port on localhost"
      end
    end
  end
end
