# frozen_string_literal: true

module Railgauge
  module Search
    # Makes the experiment of each step of `tune`, under the load that its goal and its kind of setting call for.
    class TuneExperiments
      CONCURRENT_MODE = Mode::TABLE.fetch("throughput") #: Mode
      SEQUENTIAL_GOALS = %w[time job_time].freeze #: Array[String]
      BASELINE_ROUNDS = 2 #: Integer
      OF_ONE_MODE = %i[actions warmup rate schedule p99_seconds].freeze #: Array[Symbol]

      # @rbs @experiment: Experiment
      # @rbs @goal: String

      # The experiment has one workload, and the baseline as its variant.
      #: (Experiment, goal: String) -> void
      def initialize(experiment, goal:)
        @experiment = experiment.with(primary: [goal])
        @goal = goal
      end

      #: (Variant) -> TuneExperiments
      def with_baseline(baseline) = TuneExperiments.new(@experiment.with(variants: [baseline]), goal: @goal)

      # The kinds of setting that can matter here. Workers and threads do nothing for one action at a time.
      #: () -> Array[String]
      def kinds
        return Candidates::KINDS if concurrent_goal? && sizes_own_server?

        Candidates::KINDS - ["server"]
      end

      # The workload with one action at a time.
      #: () -> Workload
      def sequential_workload = workload_in(Mode::LATENCY)

      # The workload as the goal is measured on it.
      #: () -> Workload
      def goal_workload = concurrent_goal? ? concurrent_workload : sequential_workload

      #: () -> Experiment
      def for_baseline
        @experiment.with(
          workloads: [goal_workload], variants: [@experiment.baseline], max_rounds: BASELINE_ROUNDS, exact_rounds: true
        )
      end

      #: (String, holder: Variant) -> Experiment
      def for_race(kind, holder:)
        workload = Candidates::CONCURRENT_KINDS.include?(kind) ? concurrent_workload : goal_workload
        @experiment.with(workloads: [workload], variants: [holder])
      end

      # The pilot is the baseline's.
      #: (Variant, Pilot) -> Experiment
      def for_last_test(best, pilot)
        workload = goal_workload.with(actions: pilot.actions * TuneBudget::LONGER)
        variants = [@experiment.baseline.with(name: "baseline"), best.with(name: "tuned")]
        @experiment.with(workloads: [workload], variants:, exact_rounds: false)
      end

      private

      #: () -> Workload
      def given_workload = @experiment.workloads.fetch(0).with(primary: nil)

      #: () -> bool
      def concurrent_goal? = !SEQUENTIAL_GOALS.include?(@goal)

      # A server that the user's own command starts has its size in that command.
      #: () -> bool
      def sizes_own_server?
        return false unless given_workload.kind_traits.serves_http

        given_workload.server.command.nil? && @experiment.baseline.server.command.nil?
      end

      # Only a server can be put under concurrent load.
      #: () -> Workload
      def concurrent_workload
        given_workload.kind_traits.serves_http ? workload_in(CONCURRENT_MODE) : sequential_workload
      end

      # Sizes that were given for another mode do not carry over.
      #: (Mode) -> Workload
      def workload_in(mode)
        return given_workload if given_workload.mode_traits == mode

        given_workload.with(mode: mode.name, users: mode.users, **Workload.defaults.slice(*OF_ONE_MODE))
      end
    end
  end
end
