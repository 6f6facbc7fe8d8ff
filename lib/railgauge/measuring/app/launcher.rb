# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Starts an app's servers for one pilot or round, and stops them again.
      class Launcher
        attr_reader :sites #: Sites

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @jobs: Jobs::Policy?
        # @rbs @pacing: _Pacing?

        # It takes the slots of all variants, because each is loaded alike, whichever of them are alive together.
        #: (Array[Staging::Slot], Sites, ?jobs: Jobs::Policy?) -> void
        def initialize(slots, sites, jobs: nil)
          @jobs = jobs
          @slots = slots
          @sites = sites
        end

        #: [T] (Trials::Attempt, Pilot) { (_Load) -> T } -> T
        def launch(attempt, pilot)
          serve(attempt, together: pilot.together) { |servers| yield load_of(servers, attempt, pilot) }
        end

        #: (Array[Server], Trials::Attempt, Pilot) -> _Load
        def load_of(servers, attempt, pilot)
          seed = attempt.seed
          ServerGroup.new(servers, pacing, deck: deck(seed), pilot:, random: attempt.random, seed:)
        end

        #: [T] (Trials::Attempt) { (_Subject) -> T } -> T
        def launch_alone(attempt)
          serve(attempt) { |servers| yield AppSubject.new(servers.fetch(0), deck(attempt.seed)) }
        end

        # Yields the servers booted, with their users signed in, and with no job waiting.
        #: [T] (Trials::Attempt, ?together: bool) { (Array[Server]) -> T } -> T
        def serve(attempt, together: false)
          boot(attempt) do |servers|
            runners = servers.filter_map(&:jobs)
            start_workers(runners, attempt.random)
            together ? System::SideBySide.each(servers) { |server| server.sign_in } : servers.each(&:sign_in)
            runners.each(&:run)
            yield servers
          end
        end

        # Yields the servers booted, before any request.
        #: [T] (Trials::Attempt) { (Array[Server]) -> T } -> T
        def boot(attempt)
          spawn(attempt) do |servers|
            # Each is asked every time, so that one that fails is noticed at once.
            sleep(Server::POLL_SECONDS) until servers.map(&:booted?).all?
            servers.each do |server|
              server.check_address
              sites.learn_from(server)
            end
            yield servers
          end
        end

        # Starts all at once, in the attempt's order, and yields them while they boot.
        #: [T] (Trials::Attempt) { (Array[Server]) -> T } -> T
        def spawn(attempt)
          servers = [] #: Array[Server]
          attempt.with_fresh_slots do
            ports = System::Ports.free(attempt.slots.size)
            attempt.slots.each_with_index do |slot, index|
              servers << Server.new(slot, sites, port: ports.fetch(index), attempt:, jobs: @jobs&.runner_for(slot))
            end
            yield servers
          ensure
            System::SideBySide.each(servers) { |server| server.stop }
          end
        end

        #: () -> _Pacing
        def pacing
          @pacing ||= workload.concurrent? ? ConcurrentLoad.new(@slots) : SequentialLoad.new(workload)
        end

        #: (Seed) -> Traffic::Deck
        def deck(seed) = Traffic::Deck.new(sites.scenario, users: workload.users, seed:)

        private

        # Only now, since an app may prepare its data as it boots.
        #: (Array[Jobs::Runner], Random) -> void
        def start_workers(runners, random)
          runners.each { |runner| runner.start_worker(random) }
          runners.each(&:await_worker).each(&:run)
        end

        #: () -> Workload
        def workload = @slots.fetch(0).workload
      end
    end
  end
end
