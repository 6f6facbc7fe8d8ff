# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Has programs' jobs performed, one program after another, once all have had their turn at an action or a slice.
      # Right after its own turn, a heavy job would cool the caches for a rival's request more often than for its own.
      class JobTurns
        # @rbs @runners: Array[Jobs::Runner?]
        # @rbs @takers: Array[TurnTaker?] -- of their workers

        #: (Array[_Program]) -> void
        def initialize(programs)
          @runners = programs.map(&:jobs)
          @takers = @runners.map do |runner|
            worker = runner&.worker
            TurnTaker.new(worker) if worker
          end
        end

        # Whether there is more to do than to count.
        #: () -> bool
        def workers? = @takers.any?

        #: () -> void
        def forget_rest = @takers.each { |taker| taker&.forget_rest }

        # Runs the jobs of the program with this index. What its worker has done meanwhile is charged to the tally.
        #: (Integer, ?tally: Trials::Tally, ?quiet_seconds: Float) -> void
        def take(index, tally: Trials::Tally.new, quiet_seconds: 0.0)
          runner = @runners.fetch(index)
          taker = @takers.fetch(index)
          return runner&.run unless runner && taker

          own = Trials::Tally.new
          taker.take(own, quiet_seconds:) { tally.job_throttling.watch { runner.run } }
          tally.intruding_seconds += own.intruding_seconds
        end

        #: (Integer) -> bool
        def never_idle?(index) = @takers.fetch(index)&.never_idle? || false
      end
    end
  end
end
