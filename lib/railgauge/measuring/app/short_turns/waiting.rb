# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module ShortTurns
        # Watches how long a server under load is neither on a core nor in line for one. Unlike its speed, that hardly
        # drifts with the machine's.
        class Waiting
          # @rbs @server: Server
          # @rbs @before: Trials::CoreAccounts

          #: (Server) -> void
          def initialize(server)
            @server = server
            @before = Trials::CoreAccounts.of(server)
          end

          # In seconds. The tally has all that was played meanwhile, but for the time that the server took to wake.
          #: (Trials::Tally, ?waking_seconds: Float) -> Float
          def per_action(tally, waking_seconds: 0.0)
            actions = tally.durations.size
            accounts = Trials::CoreAccounts.of(@server).since(@before)
            in_load = accounts.with(seconds: tally.wall_seconds + waking_seconds, client_seconds: 0.0)
            [in_load.demand(actions:, cores: 1, crowding: 1.0).waiting_seconds, 0.0].max.to_f / actions
          end
        end
      end
    end
  end
end
