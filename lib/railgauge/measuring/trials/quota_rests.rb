# frozen_string_literal: true

module Railgauge
  module Measuring
    module Trials
      # Rests between turns, where Railgauge's cores could use more than the container's CPU quota. Otherwise the kernel
      # would stop whichever turn came after the quota was spent, and one variant would pay for another's work.
      #
      # All time between two rests is taken to be spent on all cores.
      class QuotaRests
        # Of a period's quota. The remainder is for a turn that takes longer than its kind has so far.
        USED_SHARE = 0.7 #: Float
        # How much of a long set of turns is still expected of the next of its kind.
        FADING = 0.9 #: Float

        # @rbs @period_seconds: Float
        # @rbs @burst_seconds: Float? -- how long all cores may work at a stretch; nil if for ever
        # @rbs @rested_at: Float
        # @rbs @expected_seconds: Hash[String, Float] -- of a set of turns, by kind of work

        #: () -> void
        def initialize
          @period_seconds = 0.0
          @rested_at = -Float::INFINITY
          @expected_seconds = {}
          count_cores
        end

        # Takes the cores as they are at this moment. Where nothing can be held to them, one is taken to be busy.
        #: () -> void
        def count_cores
          quota = System::Platform.current.cpu_quota
          return unless quota

          cores = System::Pinning.available? ? System::Pinning.cores.size : 1
          @period_seconds = quota.period_seconds
          @burst_seconds = (quota.cores < cores) ? USED_SHARE * @period_seconds * quota.cores / cores : nil
        end

        # Yields each of those who take a turn at one piece of work. A turn after a rest meets colder caches, so the
        # rest comes before whoever is first, or else before every one.
        #: [T] (String, Array[T]) { (T) -> void } -> void
        def each_turn(kind_of_work, takers, &turn)
          burst_seconds = @burst_seconds
          return takers.each(&turn) unless burst_seconds

          expected = @expected_seconds[kind_of_work]
          fits = expected && expected <= burst_seconds
          rest if fits && worked_seconds + expected.to_f > burst_seconds
          seconds = takers.sum(0.0) do |taker|
            rest unless fits
            System::Clock.seconds_of { yield taker }
          end
          @expected_seconds[kind_of_work] = [seconds, expected.to_f * FADING].max.to_f
        end

        # Until the next turn can have a whole period's quota.
        #: () -> void
        def rest
          burst_seconds = @burst_seconds
          return unless burst_seconds

          sleep((worked_seconds > burst_seconds) ? @period_seconds : @period_seconds - burst_seconds)
          @rested_at = System::Clock.now
        end

        private

        #: () -> Float
        def worked_seconds = System::Clock.now - @rested_at
      end
    end
  end
end
