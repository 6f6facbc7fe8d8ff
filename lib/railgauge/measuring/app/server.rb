# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # One trial's server: a fresh process tree, its probe, and the users who talk to it.
      class Server
        POLL_SECONDS = 0.005 #: Float

        attr_reader :slot #: Staging::Slot
        attr_reader :channel #: ProbeClient::Channel
        attr_reader :port #: Integer
        attr_reader :started_at #: Float

        # @rbs @child: System::Child
        # @rbs @scenario: Traffic::Scenario
        # @rbs @seed: Seed
        # @rbs @client: Traffic::Client?
        # @rbs @tree: System::ProcessTree?
        # @rbs @served: Integer

        # Starts all at once, in the order given, and yields them while they boot.
        #: [T] (Array[Staging::Slot], Traffic::Scenario, seed: Seed, random: Random) { (Array[Server]) -> T } -> T
        def self.spawn(slots, scenario, seed:, random:)
          servers = [] #: Array[Server]
          begin
            slots.each(&:renew)
            ports = System::Ports.free(slots.size)
            slots.each_with_index { |slot, index| servers << new(slot, scenario, port: ports.fetch(index), seed:, random:) }
            yield servers
          ensure
            servers.each(&:stop)
            slots.each { |slot| slot.services.stop }
          end
        end

        # Yields them booted, with their users signed in.
        #: [T] (Array[Staging::Slot], Traffic::Scenario, seed: Seed, random: Random) { (Array[Server]) -> T } -> T
        def self.supervise(slots, scenario, seed:, random:)
          spawn(slots, scenario, seed:, random:) do |servers|
            sleep(POLL_SECONDS) until servers.map(&:booted?).all?
            servers.each(&:learn_site).each(&:sign_in)
            yield servers
          end
        end

        #: (Staging::Slot, Traffic::Scenario, port: Integer, seed: Seed, random: Random) -> void
        def initialize(slot, scenario, port:, seed:, random:)
          @slot = slot
          @scenario = scenario
          @port = port
          @seed = seed
          @served = 0
          command, @channel = slot.server_command(port:, random:)
          @started_at = System::Clock.now
          @child = System::Child.new(command, output: slot.log)
        end

        #: () -> String
        def name = slot.name

        #: () -> bool
        def booted? = slot.server.command ? listening? : booting { workers.ready? }

        #: () -> bool
        def listening? = booting { System::Ports.open?(port) }

        #: () -> void
        def learn_site
          workers.check_address(rescan.pids, port) if slot.server.command
          slot.site_headers ||= ask("site").fetch(0).fetch("headers").compact
        end

        #: () -> Traffic::Client
        def client
          workload = slot.workload
          # A start-up's first request waits for the rest of the boot.
          timeout_seconds = (workload.mode == "startup") ? workload.boot_timeout_seconds : workload.request_timeout_seconds
          @client ||= Traffic::Client.new(@scenario.over(slot.site_headers || {}), port:, users: workload.users, seed: @seed,
            timeout_seconds:, concurrent: workload.concurrent?, keep_alive: workload.keep_alive)
        end

        #: () -> void
        def sign_in = explaining { client.sign_in }

        #: (Traffic::Step) -> Float
        def play(step) = explaining { (@client || client).play(step).tap { @served += 1 } }

        #: (Array[Traffic::Step], rate: Float?) -> Traffic::Slice
        def play_together(steps, rate:) = explaining { client.play_together(steps, rate:).tap { @served += steps.size } }

        #: () -> System::ProcessTree
        def tree = @tree ||= @child.tree

        # Takes in processes that have started since.
        #: () -> System::ProcessTree
        def rescan = @tree = @child.tree

        #: () -> Workers
        def workers = Workers.new(slot, channel)

        # One answer from each process that serves.
        #: (String) -> Array[Hash[String, untyped]]
        def ask(question)
          Staging::CopyWanted.check(slot, channel)
          fail_with("lost a worker") if workers.replaced?
          workers.pids.map { |pid| channel.ask(pid, question) || fail_with("stopped answering the probe") }
        end

        # What each worker says of its settings. One that differs from the variant stops the run.
        #: () -> Array[Hash[String, untyped]]
        def prove = ask("proof").map { |proof| workers.summary(proof) }

        #: () -> void
        def stop
          @child.stop
          @client&.close
        end

        private

        #: () { () -> bool } -> bool
        def booting
          return true if yield

          limit = slot.workload.boot_timeout_seconds
          fail_with("failed to boot") if @child.status || channel.events("crashed").any?
          return false if System::Clock.now - started_at <= limit

          hint = "if it needs longer, raise the workload's boot_timeout#{"; its command must listen on 127.0.0.1 at {port}" if slot.server.command}"
          fail_with("did not boot within #{format("%g", limit)} s", hung: true, hint:)
        end

        #: [T] () { () -> T } -> T
        def explaining
          yield
        rescue Traffic::WrongResponse => error
          limited = "the app's rate limiter turned the request away; lift it for benchmarks, or use fewer `users`" if channel.events("rate_limited").any?
          fail_with("gave a wrong response: #{error.message}", about: error, hint: limited || error.hint)
        rescue Traffic::NoResponse => error
          # A dying process closes its sockets a moment before it can be waited for.
          sleep(0.2) unless error.timeout?
          fail_with("#{error.timeout? ? "hangs" : "gave no response"}: #{error.message}", hung: error.timeout?, about: error)
        end

        #: (String, ?hung: bool, ?about: Error?, ?hint: String?) -> bot
        def fail_with(problem, hung: false, about: nil, hint: about&.hint)
          Staging::CopyWanted.check(slot, channel)
          evidence = ProbeClient::FailureEvidence.new(slot, channel)
          cause = evidence.exception || @child.ending&.then { |ending| "it died: the server #{ending}" }
          raise TrialFailure.new(
            "#{slot.workload.name} under variant #{name} #{problem}#{" (#{cause})" if cause}",
            variant: name, served: @served, final: hung, at: about&.at, hint:, details: [about&.details, evidence.details(hung:)].compact.join("\n")
          )
        end
      end
    end
  end
end
