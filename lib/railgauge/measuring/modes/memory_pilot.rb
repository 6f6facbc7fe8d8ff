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
        # While memory still grows, a leak check goes on for this much longer, and to this many times a trial's actions.
        LENGTHENING_SECONDS = 12.0 #: Float
        MOST_LENGTHENING = 8 #: Integer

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
          collections = [] #: Array[Float]
          setups = {} #: Hash[String, Setup]
          @attempt.one_by_one.each do |part|
            @launcher.launch_alone(part) do |subject|
              rates << actions_per_second(subject)
              collections << collection_seconds(subject)
              setups[subject.program.slot.name] = subject.setup
            end
          end
          rate = rates.min.to_f
          actions = @workload.actions || actions_at(rate)
          pilot = Pilots::PilotSummary.isolated(@workload, setups, actions:, warmup: @workload.warmup || 0)
          pilot.with(check_actions: check_actions(actions, rate:, collection_seconds: collections.max.to_f))
        end

        private

        #: (Float) -> Integer
        def actions_at(rate) = (SPAN_SECONDS * rate).ceil.clamp(1, MOST_ACTIONS)

        # It is a count and not a time, so that a slower variant's cache gets as far as a faster one's.
        #: (Integer, rate: Float, collection_seconds: Float) -> Integer
        def check_actions(actions, rate:, collection_seconds:)
          action_seconds = 1 / rate + collection_seconds / MemoryCheck.batch_actions(actions)
          affordable = (actions * MemoryCheck::FIRST_SHARE + LENGTHENING_SECONDS / action_seconds).ceil
          [affordable, actions * MOST_LENGTHENING].min.to_i
        end

        #: (_Subject) -> Float
        def collection_seconds(subject)
          started_at = System::Clock.now
          subject.program.probe.collect_garbage
          System::Clock.now - started_at
        end

        # From batches that double in size. The first pays for loading code, and does not count.
        #: (_Subject) -> Float
        def actions_per_second(subject)
          count = @workload.concurrent? ? @workload.users : 1
          seconds = time_batch(subject, count)
          most_actions = @workload.actions || MOST_ACTIONS
          loop do
            count *= 2
            seconds = time_batch(subject, count)
            break if seconds > ENOUGH_SECONDS || count > most_actions / 8
          end
          count / seconds
        end

        #: (_Subject, Integer) -> Float
        def time_batch(subject, count) = System::Clock.seconds_of { subject.play(count) }
      end
    end
  end
end
