# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Builds the command that starts a variant's server on loopback: Puma, or the user's own.
      module ServerCommand
        #: (Staging::Slot, port: Integer, random: Random, ?jobs: Jobs::Runner?) -> ProbeClient::ProbedCommand
        def self.for(slot, port:, random:, jobs: nil)
          server = slot.server
          settings = {
            "port" => port,
            "workers" => server.worker_count,
            "threads" => server.thread_count,
            "pool" => server.pool,
            "waits" => slot.workload.mode_traits.reads_waits?,
            "preload" => server.preload?,
            "command" => server.command,
            "capped_logs" => [slot.log]
          }.merge(jobs&.settings || {})
          env = {"PORT" => port.to_s, "BINDING" => System::Ports::LOOPBACK}.merge(resolved_workers(slot))
          slot.commands.measured_command(settings, role: "server", random:, env:) do |channel|
            arguments(server, channel, port)
          end
        end

        #: (ServerSettings, ProbeClient::Channel, Integer) -> Array[String]
        def self.arguments(server, channel, port)
          words = server.command
          return channel.arguments("puma/start.rb") unless words

          channel.arguments("launch.rb") + words.map { |word| word.gsub("{port}", port.to_s) }
        end

        # Puma would work "auto" out once more, and needs a gem for that which the app may lack.
        #: (Staging::Slot) -> Hash[String, String]
        def self.resolved_workers(slot)
          return {} if slot.server.command || !Staging::ServerVariables.auto?(slot.launch.env)

          {Staging::ServerVariables::WORKERS => slot.server.worker_count.to_s}
        end
        private_class_method :arguments, :resolved_workers
      end
    end
  end
end
