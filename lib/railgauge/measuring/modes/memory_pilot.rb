# frozen_string_literal: true

module Railgauge
  module Measuring
    module Modes
      # Starts each variant once, to prove its settings and to see how many actions make a long trial.
      class MemoryPilot
        SPAN_SECONDS = 20.0 #: Float
        # A batch that takes this long shows the rate well enough.
        ENOUGH_SECONDS = 0.25 #: Float
        # A quick leak would fill the machine before the span is over.
        MOST_ACTIONS = 20_000 #: Integer

        # @rbs @launcher: _Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @workload: Workload

        #: (_Launcher, Trials::Attempt) -> void
        def initialize(launcher, attempt)
          @launcher = launcher
          @attempt = attempt
          @workload = attempt.workload
        end

        #: () -> Pilot
        def call
          rates = [] #: Array[Float]
          setups = {} #: Hash[String, Setup]
          @attempt.one_by_one.each do |part|
            @launcher.launch_alone(part) do |subject|
              rates << actions_per_second(subject)
              setups[subject.program.slot.name] = subject.setup
            end
          end
          actions = @workload.actions || actions_at(rates.min.to_f)
          Pilots::PilotSummary.isolated(@workload, setups, actions:, warmup: @workload.warmup || 0)
        end

        private

        #: (Float) -> Integer
        def actions_at(rate) = (SPAN_SECONDS * rate).ceil.clamp(1, MOST_ACTIONS)

        # From batches that double in size. The first pays for loading code, so it counts only if no rate is needed.
        #: (_Subject) -> Float
        def actions_per_second(subject)
          count = @workload.concurrent? ? @workload.users : 1
          seconds = time_batch(subject, count)
          return count / seconds if @workload.actions

          loop do
            count *= 2
            seconds = time_batch(subject, count)
            break if seconds > ENOUGH_SECONDS || count > MOST_ACTIONS / 8
          end
          count / seconds
        end

        #: (_Subject, Integer) -> Float
        def time_batch(subject, count)
          started_at = System::Clock.now
          subject.play(count)
          System::Clock.now - started_at
        end
      end
    end
  end
end
