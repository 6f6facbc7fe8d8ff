# frozen_string_literal: true

require "test_helper"

module Railgauge
  class TimeBudgetTest < Test
    Clock = Struct.new(:now)

    # Stands in for a workload's driver. Its pilot takes 3 s on the clock, and its variant has the given ratios in turn.
    Driver = Struct.new(:workload, :clock, :round_seconds, :ratios) do
      def identity = {}

      def logs = {}

      def prepare = nil

      def first_round(_pilot) = nil

      def pilot(**)
        clock.now += 3
        Runs.pilot(workload, %w[plain yjit]).with(seconds: 3.0)
      end

      def round(_pilot, number, attempt:)
        clock.now += round_seconds
        times = {"plain" => 1.0, "yjit" => ratios.fetch(number % ratios.size)}
        trials = times.map { |variant, time| Trial.new(variant:, readings: {"time" => time}) }
        Round.new(workload:, number:, trials:, phases: {"timed" => round_seconds * 0.9})
      end
    end

    # Stands in for hosts that never finish.
    Hosts = Struct.new(:cancelled) do
      def stride = 5

      def open(_inbox) = nil

      def start(_order) = nil

      def poll = true

      def cancel = self.cancelled = true
    end

    CLEAR = [0.8, 0.801].freeze
    NOISY = [1.3, 0.77].freeze

    def test_a_budget_just_short_of_the_first_look_is_used_and_the_same_command_finishes
      run = measure(90, {"forum" => 30})
      assert_equal [{"forum" => 2}, 63], [counts_of(run), @clock.now]
      assert_equal "inconclusive", verdict_of(run)
      caveat = run.plan.caveats.last
      assert caveat.undermines
      assert_match(/after 2 of the 3 rounds.* about 30 s more: run the same command again/, caveat.message)

      resumed = measure(90, {"forum" => 30})
      assert_equal ["better", [], 30], [verdict_of(resumed), resumed.plan.caveats, @clock.now]
    end

    def test_after_a_look_no_round_is_begun_that_cannot_reach_the_next
      run = measure(140, {"forum" => 10}, ratios: NOISY)
      assert_equal({"forum" => 13}, counts_of(run))
      assert_equal [["budget_spent", false]], run.plan.caveats.map { |caveat| [caveat.code, caveat.undermines] }
    end

    def test_a_budget_that_ends_in_a_pilot_keeps_it_and_begins_nothing_more
      run = measure(2, {"forum" => 10, "shop" => 10})
      assert_equal [%w[forum], []], [run.pilots.map(&:workload), run.rounds]
      assert_equal %w[forum shop], run.plan.caveats.map(&:workload)
    end

    def test_of_several_workloads_as_many_as_can_get_a_verdict
      run = measure(90, {"forum" => 10, "shop" => 10, "blog" => 10})
      assert_equal [2, 3, 3], counts_of(run).values.sort
      assert_operator @clock.now, :<=, 90
    end

    def test_a_slow_workload_does_not_starve_a_quick_one
      run = measure(80, {"slow" => 30, "quick" => 2})
      assert_equal({"slow" => 2, "quick" => 3}, counts_of(run))
    end

    def test_other_hosts_are_stopped_when_the_time_is_up
      hosts = Hosts.new
      script = write("app/bench.rb", "run_benchmark {}")
      workload = Workload.script("bench", script, root: "#{scratch}/app", bundled: false)
      experiment = Runs.plan.experiment.with(workloads: [workload])
      settings = {out: "#{scratch}/run", progress: Running::Notes.new(proc {}), budget_seconds: 0.1}
      run = Executors::Dispatcher.new(experiment, hosts, **settings).call
      assert_equal [true, %w[budget_spent]], [hosts.cancelled, run.plan.caveats.map(&:code)]
    end

    private

    def counts_of(run) = run.rounds.map(&:workload).tally

    def verdict_of(run) = Analysis::Comparisons.new(run, "forum").primary.first.verdict

    # `round_seconds` is by workload.
    def measure(seconds, round_seconds, ratios: CLEAR)
      @clock = Clock.new(0.0)
      budget = Running::TimeBudget.new(seconds.to_f, clock: @clock)
      progress = Running::Notes.new(proc {})
      experiment = Runs.plan(workloads: round_seconds.keys).experiment
      folder = Store::RunFolder.new("#{scratch}/run")
      journal = Store::Journal.new(folder, Store::Planning.new(experiment, {}), System::Secrets.of(experiment))
      workloads = round_seconds.map do |name, cost|
        Running::WorkloadRounds.new(name, Driver.new(name, @clock, cost, ratios), journal, progress:, share: nil)
      end
      Running::WorkloadRotation.new(workloads, journal, budget:, progress:).call { [] }
      Running::OutOfTime.new(journal.run, budget).run_with_caveats
    end
  end
end
