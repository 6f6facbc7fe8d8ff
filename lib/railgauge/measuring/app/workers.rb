# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # The processes of one server that answer requests, and the check that they are what the variant asked for.
      class Workers
        # @rbs @slot: Staging::Slot
        # @rbs @channel: ProbeClient::Channel

        #: (Staging::Slot, ProbeClient::Channel) -> void
        def initialize(slot, channel)
          @slot = slot
          @channel = channel
        end

        # Another server's workers are known once they have served. Until then, or if it never loads config.ru, its newest Ruby speaks for it.
        #: () -> Array[Integer]
        def pids
          serving = @channel.pids("serving")
          return serving unless serving.empty?

          @channel.pids("listening").select { |pid| @channel.ask(pid, "jit") }.last(1).tap { |found| refuse("runs no Ruby that loads the probe") if found.empty? }
        end

        #: () -> bool
        def ready? = @channel.pids("serving").size >= expected

        # Puma replaces a dead worker with a cold one, and no request need fail.
        #: () -> bool
        def replaced? = !@slot.server.command && @channel.pids("serving").size > expected

        # A proof as it is stored.
        #: (Hash[String, untyped]) -> Hash[String, untyped]
        def summary(proof)
          check = Checks::SettingsCheck.new(@slot.launch, proof)
          key, problem = check.mismatch || thread_mismatch(proof) || after_boot_missed
          return check.summary unless key

          variant = @slot.launch.variant
          raise MeasureError.new("variant #{variant.name} #{problem}", at: variant.location(key),
            hint: "the app changed this after it started#{"; `jit: off` keeps Rails from turning YJIT on" if key == "jit" && !variant.jit}")
        end

        #: (Array[Integer], Integer) -> void
        def check_address(tree, port)
          return unless System::Procfs.available?

          local = System::Ports.listening(tree).fetch(port) { refuse("does not itself listen on the port that it was given") }
          refuse("listens on every address, not on loopback alone") unless local
        end

        private

        #: () -> Integer
        def expected = [@slot.server.worker_count, 1].max

        #: (Hash[String, untyped]) -> [String, String]?
        def thread_mismatch(proof)
          wanted = @slot.server.thread_count
          found = proof.dig("server", "threads")
          ["server.threads", "asks for #{wanted} threads, but Puma has #{found}"] if found != wanted && !@slot.server.command
        end

        #: () -> nil
        def after_boot_missed
          refuse("does not load config.ru through Rack, so after_boot never ran") if @slot.launch.variant.after_boot && @channel.pids("serving").empty?
        end

        #: (String) -> bot
        def refuse(problem)
          raise InputError.new("the server command of variant #{@slot.name} #{problem}", hint: "it must stay in the foreground, and bind to 127.0.0.1 at {port}",
            at: @slot.launch.variant.locations["server.command"] || @slot.workload.location("server.command"))
        end
      end
    end
  end
end
