# frozen_string_literal: true

module Railgauge
  module Measuring
    module Turns
      # A pilot's turns, of which the first also show what each program asks of the cores.
      # @rbs generic P < _Program
      # @rbs inherits TurnScheduler[P]
      class WatchedTurns < TurnScheduler
        # Watching takes time between the turns, which must not pass for part of a quick action.
        MOST_WATCHED = 100 #: Integer

        # @rbs @cores: Integer
        # @rbs @crowding: Float
        # @rbs @demands: Hash[P, Trials::Demand]
        # @rbs @counts: Hash[String, Integer] -- of turns, by kind of work

        # `cores` is how many each program is held to.
        #: (Array[P], random: Random, ?cores: Integer) -> void
        def initialize(programs, random:, cores: 1)
          super(programs, random:)
          @cores = cores
          @crowding = 1.0 + System::Platform.current.load_average.to_f
          @demands = programs.to_h { |program| [program, Trials::Demand.new] }
          @counts = {}
        end

        # The first turn at each kind of work loads code and opens connections, as no later one does.
        # @rbs override
        def take_turns(kind_of_work, tallies)
          count = @counts[kind_of_work] = @counts.fetch(kind_of_work, 0) + 1
          watched = count > 1 && @counts.values.sum(0) - @counts.size <= MOST_WATCHED

          # Steep cannot check a bare `super` with a block.
          super(kind_of_work, tallies) do |program, tally| # standard:disable Style/SuperArguments
            watched ? watch(program, tally) { yield program, tally } : yield(program, tally)
          end
        end

        #: (P) -> Trials::Demand
        def demand_of(program) = @demands.fetch(program)

        private

        #: (P, Trials::Tally) { () -> void } -> void
        def watch(program, tally)
          actions_before = tally.durations.size
          before = Trials::CoreAccounts.of(program)
          yield
          turn = Trials::CoreAccounts.of(program).since(before)

          actions = tally.durations.size - actions_before
          @demands[program] = demand_of(program) + turn.demand(actions:, cores: @cores, crowding: @crowding)
        end
      end
    end
  end
end
