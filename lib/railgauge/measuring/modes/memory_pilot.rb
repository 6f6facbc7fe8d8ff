# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # Starts each variant once, to prove its settings and to see how many actions make a long trial.
      class MemoryPilot
        SUBJECTS = {"app" => App::AppSubject, "script" => Script::ScriptSubject}.freeze #: Hash[String, untyped]
        SPAN_SECONDS = 20.0 #: Float
        LOOK_SECONDS = 0.5 #: Float
        # A quick leak would fill the machine before the span is over.
        MOST_ACTIONS = 20_000 #: Integer

        # @rbs @slots: Array[Staging::Slot]
        # @rbs @scenario: Traffic::Scenario?
        # @rbs @seed: Seed
        # @rbs @random: Random

        #: (Array[Staging::Slot], Traffic::Scenario?, seed: Seed, attempt: Integer) -> void
        def initialize(slots, scenario, seed:, attempt:)
          @slots = slots
          @scenario = scenario
          @seed = seed
          @random = seed.random("attempt", attempt)
        end

        #: () -> Pilot
        def call
          started = System::Clock.now
          workload = @slots.fetch(0).workload
          seen = @slots.to_h { |slot| [slot.name, SUBJECTS.fetch(workload.kind).open(slot, @scenario, seed: @seed, random: @random) { |subject| [rate(subject, workload), subject.setup] }] }
          Pilot.new(
            workload: workload.name, schedule: "isolated", actions: workload.actions || (SPAN_SECONDS * Float(seen.values.map(&:first).min)).ceil.clamp(1, MOST_ACTIONS), warmup: workload.warmup || 0,
            setups: seen.transform_values(&:last), seconds: (System::Clock.now - started).round(3)
          )
        end

        private

        # Actions a second, from batches that double in size. The first pays for loading code, and so does not count.
        #: (untyped, Workload, ?Integer) -> Float
        def rate(subject, workload, batch = 0)
          count = (workload.kind_traits.serves_http ? workload.users : 1) << batch
          started = System::Clock.now
          subject.play(count)
          seconds = System::Clock.now - started
          enough = workload.actions || (batch.positive? && (seconds > LOOK_SECONDS / 2 || count > MOST_ACTIONS / 8))
          enough ? count / seconds : rate(subject, workload, batch + 1)
        end
      end
    end
  end
end
