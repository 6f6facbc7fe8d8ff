# frozen_string_literal: true

require "test_helper"

module Railgauge
  class LoadTrialsTest < Test
    # Stands in for an app whose variant is as fast as its baseline, and under load serves `served` times as much.
    App = Struct.new(:waits, :served, :stop_at, :workload) do
      def new(workload, *, **) = dup.tap { |driver| driver.workload = workload }

      def fingerprints = {}

      def identity = {}

      def logs = {}

      def prepare = nil

      def close = nil

      def first_round(_pilot) = nil

      def pilot(**)
        raise MeasureError, "database is locked" if workload.concurrent? && !served

        Runs.pilot(workload.name, %w[plain yjit]).with(waits: waits && !workload.concurrent?)
      end

      def round(_pilot, number, attempt:)
        raise Interrupt if number == stop_at

        metric, ratio = workload.concurrent? ? ["throughput", served] : ["time", 1.0]
        values = {"plain" => 1.0, "yjit" => ratio + (number - 3) * 1e-4}
        trials = values.map { |variant, value| Trial.new(variant:, readings: {metric => value}) }
        Round.new(workload: workload.name, number:, trials:)
      end
    end

    def setup
      @lock = ENV["RAILGAUGE_LOCK"]
      ENV["RAILGAUGE_LOCK"] = File.join(scratch, "lock")
    end

    def teardown = ENV["RAILGAUGE_LOCK"] = @lock

    def test_a_loss_under_load_is_found_and_paid_for_also_after_an_interruption
      assert_raises(Interrupt) { measure(App.new(true, 0.25, 3)) }
      run = measure(App.new(true, 0.25))

      assert_equal({"forum" => "inconclusive", "forum under load" => "worse"}, verdicts_of(run))
      assert_equal ["under load it serves 75% fewer actions a second"], Analysis::RunCaveats.of(run).map(&:clause)
      assert_equal Runs.plan(workloads: %w[a b], max_rounds: 5).level, run.plan.level
      assert_empty Analysis::Geomean.all(run)
      assert_equal run.plan, Store::RunFolder.new("#{scratch}/run").plan
    end

    def test_a_plan_with_a_look_every_five_rounds_keeps_them_and_gets_their_level
      plan = Runs.plan(aim: Aim::SIZE).with(open_to_load: %w[forum])
      folder = Store::RunFolder.new("#{scratch}/run")
      folder.create(Run.new(plan:, pilots: [Runs.pilot("forum", %w[plain yjit]).with(waits: true)]))
      journal = Store::Journal.new(folder, Store::Planning.new(plan.experiment, {}), System::Secrets.new([]))
      Running::LoadTrials.new(plan.experiment, journal).add(nil) {}
      assert_equal [plan.looks, 0.9941], [folder.plan.looks, folder.plan.level]
    end

    def test_the_load_bears_out_a_variant_that_is_the_same_under_it
      assert_equal %w[equivalent equivalent], verdicts_of(measure(App.new(true, 1.03))).values
    end

    def test_an_app_that_does_not_wait_or_whose_mode_is_given_is_measured_once
      assert_equal({"forum" => "equivalent"}, verdicts_of(measure(App.new(false, 0.25))))
      assert_equal({"forum" => "equivalent"}, verdicts_of(measure(App.new(true, 0.25), out: "given", keys: ["mode"])))
    end

    def test_giving_the_mode_does_not_resume_a_run_that_has_added_load
      measure(App.new(true, 0.25))
      error = assert_raises(InputError) { measure(App.new(true, 0.25), keys: ["mode"]) }
      assert_match(/the mode changed/, error.message)
    end

    def test_an_app_that_cannot_stand_the_load_is_in_doubt_but_has_not_failed
      run = measure(App.new(true, nil))
      assert_equal ["inconclusive", []], [verdicts_of(run)["forum"], run.failures_of_written]
    end

    def test_shards_try_the_load_that_their_plan_has_and_are_otherwise_in_doubt
      pilots = measure(App.new(true, 0.25), out: "plan", share: Share.new).pilots
      shard = Share.new(shard: Shard.new(index: 1, count: 1))
      assert_equal %w[inconclusive worse], verdicts_of(measure(App.new(true, 0.25), share: shard.with(pilots:))).values
      assert_equal %w[inconclusive], verdicts_of(measure(App.new(true, 0.25), out: "alone", share: shard)).values
    end

    def test_a_worker_on_another_host_takes_the_added_workload_as_it_is_ordered
      run = measure(App.new(true, 0.25), out: "plan", share: Share.new)
      share = Share.new(listed: {"forum under load" => [2]}, pilots: run.pilots)
      kinds = {"app" => App.new(true, 0.25)}
      settings = {out: "#{scratch}/worker", progress: Running::Notes.new(proc {}), kinds:}
      rounds = Running::Runner.new(run.experiment, share:, **settings).call.rounds
      assert_equal [["forum under load", 2]], rounds.map { |round| [round.workload, round.number] }
    end

    private

    def measure(app, out: "run", keys: [], share: nil)
      experiment = Runs.plan(max_rounds: 5).experiment
      locations = ["", *keys].to_h { |key| [key, Location.new(file: "railgauge.yml")] }
      experiment = experiment.with(workloads: [experiment.workloads.first.with(locations:)])
      settings = {out: "#{scratch}/#{out}", progress: Running::Notes.new(proc {}), share:, chooses_load: true}
      Running::Runner.new(experiment, kinds: {"app" => app}, **settings).call
    end

    def verdicts_of(run) = Analysis::Verdicts::Overall.all(run).to_h { |overall| [overall.workload, overall.verdict] }
  end
end
