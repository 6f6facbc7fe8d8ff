# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Boots every variant once to settle the schedule, the warm-up and the length of a trial.
      class ServingPilot
        # An app that hardly collects must not make every round endless.
        MOST_SPAN_SECONDS = 10.0 #: Float
        # However plain the change, the guards need samples of every action, and of the slowest.
        LEAST_SPAN_SECONDS = 0.5 #: Float
        LEAST_SPAN_ACTIONS = 100 #: Integer
        # Of the boot and the warm-up.
        WORTHWHILE_SHARE = 1.0 / 3 #: Float

        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @workload: Workload
        # @rbs @pacing: _Pacing
        # @rbs @rare_choice: RareChoice
        # @rbs @observations: Array[Pilots::PilotObservation]
        # @rbs @job_demands: Array[Trials::Demand] -- of the workers
        # @rbs @data_caveats: Array[Caveat]?
        # @rbs @turn_requests: Integer?

        #: (Launcher, Trials::Attempt) -> void
        def initialize(launcher, attempt)
          @launcher = launcher
          @attempt = attempt
          @workload = attempt.workload
          @pacing = launcher.pacing
          @rare_choice = RareChoice.new
          @observations = []
          @job_demands = []
        end

        #: () -> Pilot
        def call
          Pilots::ScheduleChoice.groups_of(@attempt).each do |group|
            @launcher.serve(@attempt.first_round ? group.shuffled : group) do |servers|
              @attempt.first_round&.booted
              rehearse(group.in_order(servers), group)
              go_on(servers) if servers.size == @attempt.slots.size
            end
          end
          summary
        end

        private

        #: (Array[Server], Trials::Attempt) -> void
        def rehearse(servers, group)
          @pacing.on_cores(servers, group.random) do
            deck = @launcher.deck(group.seed)
            @observations += Rehearsal.new(servers, @pacing, deck:, random: group.random, attempt: @attempt).call
            @turn_requests = try_short_turns(servers, deck, group.random) if @workload.concurrent?
            @rare_choice.try(servers, seed: group.seed)
            @job_demands += servers.filter_map { |server| server.jobs&.worker&.demand }
            @data_caveats ||= data_caveats(servers.fetch(0))
          end
        end

        #: (Array[Server], Traffic::Deck, Random) -> Integer?
        def try_short_turns(servers, deck, random)
          return unless Pilots::ScheduleChoice.new(@attempt.slots, @observations).schedule == "interleaved"

          slice = @pacing.block_actions(turn_seconds)
          ShortTurns::Choice.turn_requests(servers, deck:, random:, slice:, action_seconds: turn_seconds)
        end

        #: (Array[Server]) -> void
        def go_on(servers)
          @observations = @attempt.memory&.complete(@observations) || @observations
          pilot = summary
          @attempt.first_round&.offer(pilot, @observations) { |attempt| @launcher.load_of(servers, attempt, pilot) }
        end

        #: () -> Pilot
        def summary
          pilot = Pilots::PilotSummary.of(@attempt.slots, @observations, actions: @workload.actions || timed_actions)
          pilot = @rare_choice.fit(Pilots::GcSpan.new(@attempt, @observations).fit(pilot, deck_size:))
          block = @pacing.block_actions(turn_seconds) if @workload.concurrent?
          caveats = pilot.caveats + puma_caveats + @data_caveats.to_a
          pilot = pilot.with(block:, parallel: parallel?, waits: waits?, turn_requests: @turn_requests, caveats:)
          pilot.with(together: savings.together?(pilot, turn_seconds:))
        end

        #: () -> Pilots::Savings
        def savings = Pilots::Savings.new(@attempt, @observations)

        #: (Server) -> Array[Caveat]
        def data_caveats(server)
          actions = server.scenario.actions.keys
          EmptyTables.new(@workload.name, actions:, sizes: server.probe.table_sizes).caveats
        end

        #: () -> bool
        def parallel? = (@observations.map(&:demand) + @job_demands).any?(&:parallel?)

        # Under concurrent load, most of an action's time is its place in the queue.
        #: () -> bool
        def waits? = !@workload.concurrent? && @observations.any?(&:waits)

        #: () -> Float
        def turn_seconds = Stats::Descriptive.mean(@observations.map(&:turn_seconds))

        #: () -> Integer
        def timed_actions
          wanted = [worthwhile_actions, *collecting.map(&:actions_to_collect)].max.to_f
          most = @attempt.allowance.for_phase(MOST_SPAN_SECONDS) * (@workload.rate || 1 / turn_seconds)
          affordable = [wanted, most].min.to_f.ceil
          in_whole_decks([affordable, telling_actions].max)
        end

        #: () -> Integer
        def telling_actions
          return ShortTurns::Choice.timed_actions(turn_seconds, users: @workload.users) if @turn_requests

          usual = @pacing.timed_actions(turn_seconds)
          return usual if @workload.concurrent?

          savings.span(usual: usual.to_f, fewest: [LEAST_SPAN_SECONDS / turn_seconds, LEAST_SPAN_ACTIONS].max.to_f).ceil
        end

        # Those whose collections could tip the verdict. None could reach the wide margin of a workload that was added
        # for its load, nor show in an app that mostly waits and was not seen to collect.
        #: () -> Array[Pilots::PilotObservation]
        def collecting
          return [] if @workload.load_of
          return [] if waits? && @observations.all? { |observation| observation.collections_per_action.zero? }

          @observations.reject { |observation| observation.setup.gc_disabled? }
        end

        # Where a round's start is slow, a still shorter span would save little time and lose precision.
        #: () -> Float
        def worthwhile_actions
          return 0.0 if @workload.rate

          @observations.map(&:actions_in_start).max.to_f * WORTHWHILE_SHARE
        end

        #: () -> Integer
        def deck_size = @launcher.deck(@attempt.seed).size

        #: (Integer) -> Integer
        def in_whole_decks(actions)
          return actions if deck_size > 2 * actions

          actions.fdiv(deck_size).ceil * deck_size
        end

        #: () -> Array[Caveat]
        def puma_caveats
          problem = @observations.filter_map(&:puma_problem).first
          return [] unless problem

          message = "The Puma configuration of #{@workload.name} could not be read to its end, " \
            "so some of its hooks may not have run (#{problem}). Give it what it lacks under `env`, " \
            "or start it with your own `server.command`."
          [Caveat.new(code: "puma_config_unread", message:, workload: @workload.name)]
        end
      end
    end
  end
end
