# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # One trial's server: a fresh process tree, its probe, and the users who talk to it.
      class Server
        POLL_SECONDS = 0.005 #: Float
        # A dying process closes its sockets a moment before it can be waited for.
        DYING_SECONDS = 0.2 #: Float
        RATE_LIMIT_HINT = "the app's rate limiter turned the request away; " \
          "lift it for benchmarks, or use fewer `users`" #: String

        attr_reader :slot #: Staging::Slot
        attr_reader :port #: Integer
        attr_reader :probe #: ProbeClient::Questions
        attr_reader :workers #: Workers
        attr_reader :jobs #: Jobs::Runner?

        # @rbs @sites: Sites
        # @rbs @seed: Seed
        # @rbs @supervisor: Trials::ProcessSupervisor
        # @rbs @boot_limit: Trials::TimeLimit
        # @rbs @client: Traffic::Client?

        #: (Staging::Slot, Sites, port: Integer, attempt: Trials::Attempt, ?jobs: Jobs::Runner?) -> void
        def initialize(slot, sites, port:, attempt:, jobs: nil)
          @jobs = jobs
          @slot = slot
          @sites = sites
          @port = port
          @seed = attempt.seed
          advice = "its command must listen on 127.0.0.1 at {port}" if slot.server.command
          @boot_limit = Trials::TimeLimit.of_boot(slot.workload, "did not boot", advice:)

          probed = ServerCommand.for(slot, port:, random: attempt.random, jobs:)
          @probe = ProbeClient::Questions.new(probed.channel, self)
          @workers = Workers.new(slot, probed.channel)
          @supervisor = Trials::ProcessSupervisor.new(slot, probed)
        end

        #: () -> Float
        def started_at = @supervisor.started_at

        #: () -> Traffic::Scenario
        def scenario = @sites.scenario

        #: () -> ProbeClient::Events
        def events = @supervisor.channel.events

        #: () -> System::ProcessTree
        def process_tree = @supervisor.process_tree

        #: () -> System::ProcessTree
        def rescan = @supervisor.rescan

        # With those of its jobs' worker.
        #: () -> Array[Integer]
        def all_pids = process_tree.pids + jobs&.worker&.process_tree&.pids.to_a

        # What its actions have cost so far, with their jobs: by an action's label, then by metric.
        #: () -> Hash[String, Hash[String, Float]]
        def spending = probe.spending.merge(jobs&.spending || {}) { |_label, own, of_jobs| own.merge(of_jobs) }

        # The same over all actions.
        #: () -> Hash[String, Float]
        def total_spending = ProbeClient::Totals.sum(spending.values)

        # This and `listening?` raise once the boot has failed, or has taken too long.
        #: () -> bool
        def booted? = slot.server.command ? listening? : check_boot(workers.ready?)

        #: () -> bool
        def listening? = check_boot(System::Ports.open?(port))

        # A command of the user's may bind where it likes.
        #: () -> void
        def check_address
          workers.check_address(rescan.pids, port) if slot.server.command
        end

        #: () -> Traffic::Client
        def client
          @client ||= new_client(slot.workload)
        end

        #: () -> void
        def sign_in = explain_failure { client.sign_in }

        # Gives the action's seconds.
        #: (Traffic::Step) -> Float
        def play(step)
          seconds = explain_failure { client.play(step) }
          @supervisor.served += 1
          seconds
        end

        #: (Array[Traffic::Step], rate: Float?, ?pauses: Traffic::Http::EventLoop::_Pauses?) -> Traffic::Slice
        def play_together(steps, rate:, pauses: nil)
          slice = explain_failure { client.play_together(steps, rate:, pauses:) }
          @supervisor.served += steps.size
          slice
        end

        #: (Traffic::OpenLoop::Spell, Traffic::Deck) -> void
        def play_arrivals(spell, deck)
          explain_failure { client.play_arrivals(spell, deck) }
          @supervisor.served += spell.durations.size
        end

        #: () -> bool
        def has_served? = @supervisor.served.positive?

        # Roughly, since those of signing in count too.
        #: () -> Float
        def requests_per_action = client.requests.fdiv(@supervisor.served)

        #: () -> Array[Setup]
        def prove = probe.proofs.map { |proof| workers.verify(proof) }

        # Of the processes that the probe's questions go to.
        #: () -> Array[Integer]
        def serving_pids
          @supervisor.check_copies
          fail_with("lost a worker") if workers.replaced?
          workers.pids
        end

        #: (String, ?hint: String?, ?hung: bool, ?about: Traffic::ActionFailure?) -> bot
        def fail_with(problem, hint: nil, hung: false, about: nil)
          @supervisor.fail_with(problem, hint:, hung:, about:) do
            ending = @supervisor.ending
            "it died: the server #{ending}" if ending
          end
        end

        #: () -> void
        def stop
          @supervisor.stop
          jobs&.stop
          @client&.close
        end

        private

        #: (bool) -> bool
        def check_boot(finished)
          return true if finished

          fail_with("failed to boot") if @supervisor.ending || events.crash
          @supervisor.enforce(@boot_limit)
          false
        end

        # A start-up's first request waits for the rest of the boot.
        #: (Workload) -> Traffic::Client
        def new_client(workload)
          witness = slot.witness
          witness&.start
          client = Traffic::Client.new(
            @sites.scenario_for(slot),
            port:,
            users: workload.users,
            seed: @seed,
            timeout_seconds: workload.mode_traits.times_boot ? @boot_limit.seconds : workload.request_timeout_seconds,
            concurrent: workload.concurrent? && !witness,
            keep_alive: workload.keep_alive
          )
          client.witness = witness
          client.hang_up = workload.concurrent? && Staging::OldPuma.lingers?(slot)
          client.thinks = !workload.mode_traits.finds_rate
          client.onlookers = -> { jobs&.polling(client) } if jobs
          client
        end

        #: [T] () { () -> T } -> T
        def explain_failure
          yield
        rescue Traffic::WrongResponse => error
          hint = events.rate_limited? ? RATE_LIMIT_HINT : error.hint
          fail_with("gave a wrong response: #{error.message}", hint:, about: error)
        rescue Traffic::NoResponse => error
          fail_with("hangs: #{error.message}", hint: error.hint, hung: true, about: error) if error.timeout?

          sleep(DYING_SECONDS)
          fail_with("gave no response: #{error.message}", hint: error.hint, about: error)
        end
      end
    end
  end
end
