# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Builds the command that starts a variant's server on loopback: Puma, or the user's own.
      module ServerCommand
        #: (Staging::Slot, port: Integer, random: Random) -> ProbeClient::ProbedCommand
        def self.for(slot, port:, random:)
          server = slot.server
          settings = {
            "port" => port,
            "workers" => server.worker_count,
            "threads" => server.thread_count,
            "preload" => server.preload?,
            "command" => server.command,
            "capped_logs" => [slot.log]
          }
          env = {"PORT" => port.to_s, "BINDING" => System::Ports::LOOPBACK}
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
        private_class_method :arguments
      end
    end
  end
end
