# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # The load of throughput mode, which also reads who used the cores in each server's timed slices.
        class FlatOut < ConcurrentLoad
          # @rbs @cores: Array[Integer]
          # @rbs @used: Hash[Server, Hash[String, Float]]

          #: (Array[Staging::Slot], CoreSplit) -> void
          def initialize(slots, core_split)
            super(slots)
            @cores = core_split.server_cores
            @used = {}
          end

          # @rbs override
          def ready(servers)
            super
            @used = {}
          end

          # CPU seconds for each of so many timed actions, by the names that Analysis::Capacity::Conditions reads.
          #: (Server, actions: Integer) -> Hash[String, Float]
          def diagnostics_of(server, actions:) = @used.fetch(server).transform_values { |seconds| seconds / actions }

          private

          # @rbs override
          def play_slice(server, steps, tally, rate:)
            before = totals_of(server)
            super
            growth = ProbeClient::Totals.growth(from: before, to: totals_of(server))
            @used[server] = ProbeClient::Totals.sum([@used[server], growth].compact)
          end

          #: (Server) -> Hash[String, Float]
          def totals_of(server)
            {
              "server_cpu" => server.process_tree.cpu_seconds,
              "client_cpu" => Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID),
              "all_cpu" => busy_seconds
            }.compact
          end

          # Of the servers' cores, whoever used them. Only its growth means anything.
          #: () -> Float?
          def busy_seconds
            idle = System::Platform.current.idle_seconds.slice(*@cores).values
            (System::Clock.now * idle.size - idle.sum(0.0)).to_f if idle.any?
          end
        end
      end
    end
  end
end
