# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Boots each variant once, untimed, which fills its Bootsnap cache and the system's, and shows what it runs with.
      class StartupPilot
        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt

        #: (Launcher, Trials::Attempt) -> void
        def initialize(launcher, attempt)
          @launcher = launcher
          @attempt = attempt
        end

        #: () -> Pilot
        def call
          setups = @attempt.one_by_one.to_h { |part| [part.slots.fetch(0).name, boot_for_setup(part)] }
          Pilots::PilotSummary.isolated(@attempt.workload, setups, actions: 1, warmup: 0)
        end

        private

        #: (Trials::Attempt) -> Setup
        def boot_for_setup(part)
          @launcher.boot(part) do |servers|
            server = servers.fetch(0)
            FirstVisit.play(server, part.seed)
            ServerInventory.new(server).setup
          end
        end
      end
    end
  end
end
