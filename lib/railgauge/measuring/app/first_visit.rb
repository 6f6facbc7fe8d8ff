# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # What a start-up is timed to the end of. It is always the scenario's first action, so that every round asks the
      # same of a fresh app.
      module FirstVisit
        # It also waits for the workers that boot after the first reply.
        #: (Server, Seed) -> void
        def self.play(server, seed)
          server.sign_in
          action = server.scenario.actions.keys.fetch(0)
          server.play(Traffic::Step.new(action:, user: 1, seed: seed.number))
          sleep(Server::POLL_SECONDS) until server.booted?
        end
      end
    end
  end
end
