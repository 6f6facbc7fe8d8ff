# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # Gives every program its turn at the same work, and lets each go idle before the next begins.
      # @rbs generic P < _Program
      class TurnScheduler
        TURNS_PER_MEMORY_CHECK = 16 #: Integer

        # How long a program must stay idle to be believed. Zero only waits for it to stop running.
        attr_accessor :quiet_seconds #: Float

        # @rbs @programs: Array[P]
        # @rbs @takers: Array[TurnTaker]
        # @rbs @job_turns: JobTurns
        # @rbs @order: TurnOrder
        # @rbs @rests: Trials::QuotaRests
        # @rbs @turn_count: Integer

        #: (Array[P], random: Random, ?quiet_seconds: Float) -> void
        def initialize(programs, random:, quiet_seconds: 0.0)
          @programs = programs
          @takers = programs.map { |program| TurnTaker.new(program) }
          @job_turns = JobTurns.new(programs)
          @order = TurnOrder.new(programs.size, random)
          @rests = Trials::QuotaRests.new
          @quiet_seconds = quiet_seconds
          @turn_count = 0
        end

        # Begins a series of turns, and gives an empty tally for each program.
        #: () -> Array[Trials::Tally]
        def start_series
          @takers.each(&:forget_rest)
          @job_turns.forget_rest
          @rests.count_cores
          @programs.map { Trials::Tally.new }
        end

        # Yields each program with its tally. Places in the order are balanced for each kind of work.
        #: (String, Array[Trials::Tally]) { (P, Trials::Tally) -> void } -> void
        def take_turns(kind_of_work, tallies)
          @turn_count += 1
          Trials::FreeMemory.check if (@turn_count % TURNS_PER_MEMORY_CHECK).zero?

          each_turn(kind_of_work, @order.next_for(kind_of_work)) do |index|
            program = @programs.fetch(index)
            tally = tallies.fetch(index)
            @takers.fetch(index).take(tally, quiet_seconds:) { tally.throttling.watch { yield program, tally } }
          end
          run_jobs("jobs of #{kind_of_work}", tallies)
        end

        # The indexes of the programs that would not go idle after their turns.
        #: () -> Array[Integer]
        def never_idle
          @takers.each_index.select { |index| @takers.fetch(index).never_idle? || @job_turns.never_idle?(index) }
        end

        private

        #: (String, Array[Integer]) { (Integer) -> void } -> void
        def each_turn(kind_of_work, indexes, &turn) = @rests.each_turn(kind_of_work, indexes, &turn)

        # Only workers draw an order, so that a run without them keeps the one that it always had.
        #: (String, Array[Trials::Tally]) -> void
        def run_jobs(kind_of_work, tallies)
          return @programs.each_index { |index| @job_turns.take(index) } unless @job_turns.workers?

          @rests.each_turn(kind_of_work, @order.next_for(kind_of_work)) do |index|
            @job_turns.take(index, tally: tallies.fetch(index), quiet_seconds:)
          end
        end
      end
    end
  end
end
