# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # One round of starting: each variant alone, in random order, from its spawn to the end of its first good
      # response.
      class StartupRound
        POLL_SECONDS = 0.0005 #: Float
        COUNTERS = %w[allocations gc_time].freeze #: Array[String]

        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt

        #: (Launcher, Trials::Attempt, Pilot) -> void
        def initialize(launcher, attempt, _pilot)
          @launcher = launcher
          @attempt = attempt
        end

        #: (Integer) -> Round
        def call(number)
          fill_caches unless @attempt.slots.all? { |slot| @launcher.sites.known?(slot) }
          phases = Trials::Phases.new
          trials = @attempt.shuffled.one_by_one.map { |part| time_boot(part) }
          phases.finish("boot")
          phases.round_of(@attempt, trials, number:)
        end

        private

        # A resumed run has new copies of the app, which have never booted.
        #: () -> void
        def fill_caches
          untimed = Trials::Attempt.numbered(0, slots: @attempt.slots, seed: @attempt.seed)
          StartupPilot.new(@launcher, untimed).call
        end

        #: (Trials::Attempt) -> Trial
        def time_boot(part)
          slot = part.slots.fetch(0)
          slot.app_copy.forget_compiled_code if slot.workload.bootsnap == "cold"
          throttling = Trials::Throttling.new
          Trials::QuotaRests.new.rest
          @launcher.spawn(part) do |servers|
            server = servers.fetch(0)
            # The client is made while the app boots, so that the first request need not wait for it.
            server.client
            throttling.watch do
              sleep(POLL_SECONDS) until server.listening?
              FirstVisit.play(server, part.seed)
            end
            trial = Trial.new(variant: slot.name, readings: readings(server), proofs: server.prove.map(&:to_stored))
            beside_largest = server.process_tree.bytes_beside_largest.to_f
            trial.with(diagnostics: throttling.diagnostics.merge(Trial::RSS_BESIDE_LARGEST => beside_largest))
          end
        end

        #: (Server) -> Hash[String, Float]
        def readings(server)
          tree = server.rescan
          counters = server.probe.counters.by_metric.slice(*COUNTERS)
          times = {"startup" => server.client.first_reply_at.to_f - server.started_at, "cpu_time" => tree.cpu_seconds}
          times.compact.merge(counters, tree.memory_bytes.transform_values(&:to_f))
        end
      end
    end
  end
end
