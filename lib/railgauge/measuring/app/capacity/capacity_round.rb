# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      module Capacity
        # One round of capacity, in fresh processes: a warm-up, a span flat out, and a search for the highest rate.
        class CapacityRound
          # @rbs @launcher: Launcher
          # @rbs @attempt: Trials::Attempt
          # @rbs @pilot: Pilot
          # @rbs @phases: Trials::Phases
          # @rbs @core_split: CoreSplit
          # @rbs @free_bytes: Integer?

          #: (Launcher, Trials::Attempt, Pilot) -> void
          def initialize(launcher, attempt, pilot)
            @launcher = launcher
            @attempt = attempt
            @pilot = pilot
            @phases = Trials::Phases.new
            @core_split = CoreSplit.new
            @free_bytes = System::Host.available_memory_bytes
          end

          #: (Integer) -> Round
          def call(number)
            groups = @attempt.shuffled.groups(isolated: @pilot.schedule == "isolated")
            trials = groups.flat_map do |group|
              @launcher.serve(group) do |servers|
                @phases.finish("boot")
                @core_split.hold(servers.flat_map { |server| server.rescan.pids }) { measure(servers, group) }
              end
            end
            @phases.round_of(@attempt, trials, number:, warmup: @pilot.warmup)
          end

          private

          #: (Array[Server], Trials::Attempt) -> Array[Trial]
          def measure(servers, group)
            RateSearch.new(servers, group, @pilot).after(flat_out_trials(servers, group))
          ensure
            @phases.finish("timed")
          end

          #: (Array[Server], Trials::Attempt) -> Array[Trial]
          def flat_out_trials(servers, group)
            pacing = FlatOut.new(@attempt.slots, @core_split)
            seed = group.seed
            deck = @launcher.deck(seed)
            load = ServerGroup.new(servers, pacing, deck:, pilot: @pilot, random: group.random, seed:)
            warmup_seconds = warm_up(load)
            load.start_meters
            load.play_timed(@pilot.actions)
            load.trials(warmup_seconds:).map.with_index do |trial, index|
              used = pacing.diagnostics_of(servers.fetch(index), actions: @pilot.actions)
              trial.with(diagnostics: trial.diagnostics.merge(used, machine))
            end
          end

          # As in every timed round, a full collection sets the GC's limits from the warm heap.
          #: (ServerGroup) -> Array[Float]
          def warm_up(load)
            seconds = load.warm_up(@pilot.warmup)
            load.programs.each { |program| program.probe.collect_garbage }
            @phases.finish("warmup")
            seconds
          end

          # By the names that Analysis::Capacity::Conditions reads.
          #: () -> Hash[String, Float]
          def machine
            client_cores = @core_split.apart? ? 1 : 0
            counts = {"server_cores" => @core_split.server_core_count, "client_cores" => client_cores}
            counts.merge({"free_bytes" => @free_bytes}.compact).transform_values(&:to_f)
          end
        end
      end
    end
  end
end
