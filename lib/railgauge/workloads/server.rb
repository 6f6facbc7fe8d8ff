# frozen_string_literal: true

module Railgauge
  module Workloads
    # One trial's Puma: a fresh process tree, its probe, and the users who talk to it.
    class Server
      POLL_SECONDS = 0.005 #: Float

      attr_reader :slot #: Slot
      attr_reader :channel #: Probing::Channel
      attr_reader :port #: Integer

      # @rbs @child: System::Child
      # @rbs @client: Traffic::Client
      # @rbs @tree: System::ProcessTree?
      # @rbs @started_at: Float
      # @rbs @served: Integer

      # Boots all at once, in the order given, and yields them with their users signed in.
      #: [T] (Array[Slot], Traffic::Scenario, seed: Seed, random: Random) { (Array[Server]) -> T } -> T
      def self.supervise(slots, scenario, seed:, random:)
        servers = [] #: Array[Server]
        begin
          ports = System::Ports.free(slots.size)
          slots.each_with_index { |slot, index| servers << new(slot, scenario, port: ports.fetch(index), seed:, random:) }
          sleep(POLL_SECONDS) until servers.map(&:booted?).all?
          servers.each(&:sign_in)
          yield servers
        ensure
          servers.each(&:stop)
        end
      end

      #: (Slot, Traffic::Scenario, port: Integer, seed: Seed, random: Random) -> void
      def initialize(slot, scenario, port:, seed:, random:)
        @slot = slot
        @port = port
        @served = 0
        @client = Traffic::Client.new(scenario, port:, users: slot.workload.users, seed:, timeout_seconds: slot.workload.request_timeout_seconds)
        command, @channel = slot.fresh_server(port:, random:)
        @started_at = System::Clock.now
        @child = System::Child.new(command, output: slot.log)
      end

      #: () -> String
      def name = slot.name

      #: () -> bool
      def booted?
        return true if channel.pids("serving").size >= worker_count

        limit = slot.workload.boot_timeout_seconds
        fail_with("failed to boot") if @child.status || channel.events("crashed").any?
        if System::Clock.now - @started_at > limit
          fail_with("did not boot within #{format("%g", limit)} s", hung: true, hint: "if it needs longer, raise the workload's boot_timeout")
        end
        false
      end

      #: () -> void
      def sign_in = explaining { @client.sign_in }

      #: (Traffic::Step) -> Float
      def play(step) = explaining { @client.play(step).tap { @served += 1 } }

      #: () -> System::ProcessTree
      def tree = @tree ||= @child.tree

      # Takes in processes that have started since.
      #: () -> System::ProcessTree
      def rescan = @tree = @child.tree

      # One answer from each process that serves.
      #: (String) -> Array[Hash[String, untyped]]
      def ask(question)
        pids = channel.pids("serving")
        # Puma replaces a dead worker with a cold one, and no request need fail.
        fail_with("lost a worker") if pids.size > worker_count
        pids.map { |pid| channel.ask(pid, question) || fail_with("stopped answering the probe") }
      end

      # What each worker says of its settings. One that differs from the variant stops the run.
      #: () -> Array[Hash[String, untyped]]
      def prove
        ask("proof").map do |proof|
          check = SettingsCheck.new(slot.launch, proof)
          key, problem = check.mismatch || thread_mismatch(proof)
          next check.summary unless key

          raise MeasureError.new("variant #{name} #{problem}", at: slot.launch.variant.location(key),
            hint: "the app changed this after it started#{"; `jit: off` keeps Rails from turning YJIT on" if key == "jit" && !slot.launch.variant.jit}")
        end
      end

      #: () -> void
      def stop
        @child.stop
        @client.close
      end

      private

      #: () -> Integer
      def worker_count = [slot.server.worker_count, 1].max

      #: (Hash[String, untyped]) -> [String, String]?
      def thread_mismatch(proof)
        found = proof.dig("server", "threads")
        ["server.threads", "asks for #{slot.server.thread_count} threads, but Puma has #{found}"] if found != slot.server.thread_count
      end

      #: [T] () { () -> T } -> T
      def explaining
        yield
      rescue Traffic::WrongResponse => error
        fail_with("gave a wrong response: #{error.message}", about: error)
      rescue Traffic::NoResponse => error
        # A dying process closes its sockets a moment before it can be waited for.
        sleep(0.2) unless error.timeout?
        fail_with("#{error.timeout? ? "hangs" : "gave no response"}: #{error.message}", hung: error.timeout?, about: error)
      end

      #: (String, ?hung: bool, ?about: Error?, ?hint: String?) -> bot
      def fail_with(problem, hung: false, about: nil, hint: about&.hint)
        refuse_database
        evidence = Evidence.new(slot, channel)
        cause = evidence.exception || @child.ending&.then { |ending| "it died: the server #{ending}" }
        raise TrialFailure.new(
          "#{slot.workload.name} under variant #{name} #{problem}#{" (#{cause})" if cause}",
          variant: name, served: @served, hung:, at: about&.at, hint:, details: [about&.details, evidence.details(hung:)].compact.join("\n")
        )
      end

      #: () -> void
      def refuse_database
        kind = channel.events("database_refused").first&.fetch("kind")
        return unless kind

        copy = "name a local database in DATABASE_URL, and each trial gets its own copy; or " if kind == "PostgreSQL"
        raise InputError.new(
          "#{slot.workload.name} connects to a #{kind} database that Railgauge has no copy of",
          at: slot.workload.location, hint: "#{copy}let trials write to it with `shared_database: true`"
        )
      end
    end
  end
end
