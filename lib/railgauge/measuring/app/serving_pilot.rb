# frozen_string_literal: true

module Railgauge
  module Measuring
    module App
      # Boots every variant once, untimed, to settle the schedule, the warm-up and the length of a trial.
      class ServingPilot
        # An app that hardly collects must not make every round endless.
        MOST_SPAN_SECONDS = 10.0 #: Float

        # @rbs @launcher: Launcher
        # @rbs @attempt: Trials::Attempt
        # @rbs @workload: Workload
        # @rbs @pacing: _Pacing
        # @rbs @rare_choice: RareChoice
        # @rbs @observations: Array[Pilots::PilotObservation]
        # @rbs @job_demands: Array[Trials::Demand] -- of the workers
        # @rbs @data_caveats: Array[Caveat]?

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
          @observations = Pilots::ScheduleChoice.groups_of(@attempt).flat_map { |group| rehearse(group) }
          pilot = Pilots::PilotSummary.of(@attempt.slots, @observations, actions: @workload.actions || timed_actions)
          pilot = @rare_choice.fit(Pilots::GcSpan.new(@attempt, @observations).fit(pilot, deck_size:))
          block = @pacing.block_actions(turn_seconds) if @workload.concurrent?
          caveats = pilot.caveats + puma_caveats + @data_caveats.to_a
          pilot.with(block:, parallel: parallel?, waits: waits?, caveats:)
        end

        private

        #: (Trials::Attempt) -> Array[Pilots::PilotObservation]
        def rehearse(group)
          @launcher.serve(group) do |servers|
            @pacing.on_cores(servers, group.random) do
              deck = @launcher.deck(group.seed)
              observations = Rehearsal.new(servers, @pacing, deck:, random: group.random, attempt: @attempt).call
              @rare_choice.try(servers, seed: group.seed)
              @job_demands += servers.filter_map { |server| server.jobs&.worker&.demand }
              @data_caveats ||= data_caveats(servers.fetch(0))
              observations
            end
          end
        end

        #: (Server) -> Array[Caveat]
        def data_caveats(server)
          actions = server.scenario.actions.keys
          EmptyTables.new(@workload.name, actions:, sizes: server.probe.table_sizes).caveats
        end

        #: () -> bool
        def parallel? = (@observations.map(&:demand) + @job_demands).any?(&:parallel?)

        # Under concurrent load, most of an action's time is its place in the queue.
        #: () -> bool
        def waits? = !@workload.concurrent? && @observations.map(&:demand).any?(&:mostly_waits?)

        #: () -> Float
        def turn_seconds = Stats::Descriptive.mean(@observations.map(&:turn_seconds))

        #: () -> Integer
        def timed_actions
          wanted = [worthwhile_actions, *collecting.map(&:actions_to_collect)].max.to_f
          most = @attempt.allowance.for_phase(MOST_SPAN_SECONDS) * (@workload.rate || 1 / turn_seconds)
          affordable = [wanted, most].min.to_f.ceil
          in_whole_decks([affordable, @pacing.timed_actions(turn_seconds)].max)
        end

        # Those whose collections could tip the verdict. None could reach the wide margin of a workload that was added
        # for its load, nor show in an app that mostly waits and was not seen to collect.
        #: () -> Array[Pilots::PilotObservation]
        def collecting
          return [] if @workload.load_of
          return [] if waits? && @observations.all? { |observation| observation.collections_per_action.zero? }

          @observations.reject { |observation| observation.setup.gc_disabled? }
        end

        # A span shorter than the boot and warm-up before it would waste most of a round.
        #: () -> Float
        def worthwhile_actions
          return 0.0 if @workload.rate

          @observations.map { |observation| observation.boot_seconds / turn_seconds + observation.warmup }.max.to_f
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
