# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # One profiled trial of each slot, in lockstep: fresh processes, the pilot's warm-up, then the same actions under
    # each one's recorder.
    class RecordingRound
      # @rbs! type outputs = Array[Profiles::RecorderOutput]

      # @rbs @launcher: Measuring::_Launcher
      # @rbs @attempt: Measuring::Trials::Attempt
      # @rbs @pilot: Pilot

      #: (Measuring::_Launcher, Array[Staging::Slot], Pilot, seed: Seed) -> void
      def initialize(launcher, slots, pilot, seed:)
        @launcher = launcher
        @attempt = Measuring::Trials::Attempt.new(slots:, seed:, random: seed.random("attempt"))
        # Nothing is timed between turns, so no quiet window is needed.
        @pilot = pilot.with(quiet_seconds: 0.0)
      end

      # For each slot, what each of its processes recorded of that many actions.
      #: (Integer) -> Array[outputs]
      def record_actions(count)
        record(isolated: @pilot.schedule == "isolated") do |load|
          load.on_cores(@attempt.random) do
            load.play(@pilot.warmup)
            load.programs.each(&:prove)
            load.programs.each do |program|
              program.probe.arm_recorder
              program.jobs&.worker&.probe&.arm_recorder
            end
            load.play(count)
          end
        end
      end

      # For each slot, where its processes spent their CPU time over that many actions.
      #: (System::Perf, Integer) -> Array[Hash[System::Perf::Place, Float]]
      def sample_actions(perf, count)
        of_each_slot(isolated: @pilot.schedule == "isolated") do |load|
          load.on_cores(@attempt.random) do
            load.play(@pilot.warmup)
            sampled(perf, load.programs) { load.play(count) }
          end
        end
      end

      # What holds the growing memory of the first slot's program.
      #: (Integer) -> Array[Holder]
      def find_holders(count)
        @launcher.launch(@attempt, @pilot) do |load|
          load.play(@pilot.warmup + count)
          search = Measuring::Modes::HolderSearch.new(load.programs.fetch(0)) { |more| load.play(more) }
          search.call(count, lengthening_seconds: Measuring::Modes::MemoryPilot::LENGTHENING_SECONDS)
        end
      end

      # For each slot, what was recorded of its boot. They boot one at a time.
      #: () -> Array[outputs]
      def record_boots = record(isolated: true) { nil }

      private

      # By variant. All are sampled over one run of the block.
      #: (System::Perf, Array[Measuring::_Program]) { () -> void } -> Hash[String, Hash[System::Perf::Place, Float]]
      def sampled(perf, programs, &play)
        by_variant = {} #: Hash[String, Hash[System::Perf::Place, Float]]
        program = programs.first
        if program
          own = perf.sample(program.rescan.pids) { by_variant = sampled(perf, programs.drop(1), &play) }
          by_variant[program.slot.name] = own
        else
          yield
        end
        by_variant
      end

      #: (Measuring::_Program) -> outputs
      def outputs_of(program)
        worker = program.jobs&.worker
        of_jobs = worker ? worker.probe.recorder_outputs : [] #: outputs
        program.probe.recorder_outputs + of_jobs.map { |output| output.with(of_jobs: true) }
      end

      #: (isolated: bool) { (Measuring::_Load) -> void } -> Array[outputs]
      def record(isolated:)
        of_each_slot(isolated:) do |load|
          yield load
          load.programs.to_h { |program| [program.slot.name, outputs_of(program)] }
        end
      end

      # The block gives a result for each variant of those that are alive together.
      #: [T] (isolated: bool) { (Measuring::_Load) -> Hash[String, T] } -> Array[T]
      def of_each_slot(isolated:, &block)
        groups = @attempt.shuffled.groups(isolated:)
        by_variant = groups.flat_map { |group| @launcher.launch(group, @pilot, &block).to_a }.to_h
        @attempt.slots.map { |slot| by_variant.fetch(slot.name) }
      end
    end
  end
end
