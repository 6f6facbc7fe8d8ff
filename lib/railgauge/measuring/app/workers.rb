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

        # Another server's workers are known once they have served. Until then, or if it never loads config.ru, its
        # newest Ruby speaks for it.
        #: () -> Array[Integer]
        def pids
          serving = announced_pids
          return serving if serving.any?

          newest = @channel.events.listening_pids.reverse.find { |pid| @channel.answers?(pid) }
          newest ? [newest] : refuse_command("runs no Ruby that loads the probe")
        end

        #: () -> bool
        def ready? = announced_pids.size >= expected_count

        # Puma replaces a dead worker with a cold one, and no request need fail.
        #: () -> bool
        def replaced? = own_puma? && announced_pids.size > expected_count

        # The set-up that a worker has proven. One that differs from the variant's stops the run.
        #: (ProbeClient::Proof) -> Setup
        def verify(proof)
          check = Checks::SettingsCheck.new(@slot.launch, proof)
          mismatch = check.mismatch || other_threads(proof)
          refuse_settings(mismatch) if mismatch
          if @slot.variant.after_boot && announced_pids.empty?
            refuse_command("does not load config.ru through Rack, so after_boot never ran")
          end
          check.setup
        end

        # Takes the pids of the server's whole tree.
        #: (Array[Integer], Integer) -> void
        def check_address(tree_pids, port)
          return unless System::Platform.current.sees_processes?

          loopback_by_port = System::Ports.listening(tree_pids)
          refuse_command("does not itself listen on the port that it was given") unless loopback_by_port.key?(port)
          refuse_command("listens on every address, not on loopback alone") unless loopback_by_port.fetch(port)
        end

        private

        #: () -> Array[Integer]
        def announced_pids = @channel.events.serving_pids

        #: () -> bool
        def own_puma? = @slot.server.command.nil?

        #: () -> Integer
        def expected_count = @slot.server.process_count

        #: (ProbeClient::Proof) -> Checks::Mismatch?
        def other_threads(proof)
          wanted = @slot.server.thread_count
          found = proof.server&.threads
          return if found == wanted || !own_puma?

          Checks::Mismatch.new(key: "server.threads", problem: "asks for #{wanted} threads, but Puma has #{found}")
        end

        #: (Checks::Mismatch) -> bot
        def refuse_settings(mismatch)
          variant = @slot.variant
          hint = "the app changed this after it started"
          hint += "; `jit: off` keeps Rails from turning YJIT on" if mismatch.key == "jit" && !variant.jit
          message = "variant #{variant.name} #{mismatch.problem}"
          raise MeasureError.new(message, at: variant.location(mismatch.key), hint:, variant: variant.name)
        end

        #: (String) -> bot
        def refuse_command(problem)
          raise InputError.new(
            "the server command of variant #{@slot.name} #{problem}",
            at: @slot.variant.locations["server.command"] || @slot.workload.location("server.command"),
            hint: "it must stay in the foreground, and bind to 127.0.0.1 at {port}",
            variant: @slot.name
          )
        end
      end
    end
  end
end
