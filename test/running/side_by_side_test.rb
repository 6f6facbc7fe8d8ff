# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class SideBySideTest < Test
    MEGABYTE = 1024.0 * 1024
    Launch = Struct.new(:slow_jit?)
    Slot = Struct.new(:workload, :launch, :resources)

    # Stands in for a program. Each round tells which process measured it, and claims to have taken `phases`.
    class Driver
      attr_reader :slots, :mishaps
      attr_accessor :phases, :pilot_fields

      def initialize(workload)
        @workload = workload
        @slots = Array.new(2) { Slot.new(workload, Launch.new(false), Datastores::Resources.new) }
        @phases = {"boot" => 100.0, "timed" => 500.0}
        @pilot_fields = {}
        @mishaps = {}
        @controller = Process.pid
      end

      def fingerprints = {}

      def identity = {}

      def prepare = nil

      def close = nil

      def first_round(_pilot) = nil

      def logs = {"yjit" => "log of #{Process.pid}"}

      def pilot(**) = Runs.pilot(@workload.name, %w[plain yjit]).with(**pilot_fields)

      def round(_pilot, number, attempt:)
        mishaps[number]&.call unless Process.pid == @controller
        diagnostics = {"pid" => Process.pid.to_f, "attempt" => attempt.to_f}
        readings = {"time" => 1.0, "pss" => 1.0, "peak_rss" => 100 * MEGABYTE}
        trials = %w[plain yjit].map { |variant| Trial.new(variant:, readings:, diagnostics:) }
        Round.new(workload: @workload.name, number:, trials:, phases:)
      end
    end

    def setup
      @env = ENV.to_h
      ENV.update("RAILGAUGE_LOCK" => File.join(scratch, "lock"), "RAILGAUGE_ROUNDS_AT_ONCE" => nil)
      @notes = []
      @cores = @idle = [[0], [1], [2]]
      @free_bytes = 1000 * MEGABYTE
    end

    def teardown = ENV.replace(@env)

    def test_later_rounds_of_different_workloads_run_in_processes_of_their_own
      run = measure(drivers("a", "b", "c"))
      assert_equal [[1, 2, 2]] * 3, at_once(run)
      in_lanes = run.rounds.select { |round| round.at_once > 1 }.map { |round| diagnostic(round, "pid") }
      assert_equal 6, (in_lanes.uniq - [Process.pid]).size
      assert_equal ["Measuring 2 workloads side by side, each on cores of its own"], @notes.grep(/side by side/)
      assert_includes Reports::Prose::Legend.new(Analysis::Findings.of(stored)).to_s, "Of the 9 rounds, 6 ran beside"
    end

    def test_the_rounds_of_one_workload_never_meet
      assert_equal [[1, 1, 1]], at_once(measure(drivers("a")))
    end

    def test_a_round_that_could_reach_or_feel_its_neighbour_is_not_sociable
      assert_predicate due, :sociable?
      workloads = [
        {mode: "throughput"}, {mode: "startup"}, {mode: "memory"}, {kind: "command"}, {allow: ["/var/log"]},
        {shared_database: true}, {shared_cache: true}
      ]
      workloads.each { |fields| refute_predicate due(workload: fields), :sociable?, fields }
      jobs = JobPlan.new(run: true, worker: true)
      pilots = [{schedule: "isolated"}, {parallel: true}, {uses_shared_temp: true}, {jobs:}]
      pilots.each { |fields| refute_predicate due(pilot: fields), :sociable?, fields }
      refute_predicate due.with(primary: %w[time pss]), :sociable?
      refute_predicate due.tap { |round| round.driver.slots.last.launch = Launch.new(true) }, :sociable?
      database = FakeSlots::Resource.new("database")
      refute_predicate due.tap { |round| round.driver.slots.last.resources.add(database) }, :sociable?
    end

    def test_an_unsociable_workload_has_the_machine_to_itself_among_others
      all = drivers("a", "b", "c")
      all["b"].pilot_fields = {parallel: true}
      assert_equal [[1, 2, 2], [1, 1, 1], [1, 2, 2]], at_once(measure(all))
    end

    def test_rounds_that_would_end_no_sooner_run_one_by_one
      slow_boots = drivers("a", "b").each_value { |driver| driver.phases = {"boot" => 9.0, "timed" => 1.0} }
      assert_equal [[1, 1, 1]] * 2, at_once(measure(slow_boots))
      uneven = drivers("a", "b").tap { |all| all["b"].phases = {"timed" => 10.0} }
      assert_equal [[1, 1, 1]] * 2, at_once(measure(uneven, out: "uneven"))
    end

    def test_an_idle_core_is_left_to_the_rest_of_the_machine
      assert_equal [[1], [2]], lanes
      @idle = [[0], [2]]
      assert_empty lanes
      @cores = @idle = (0..5).map { |core| [core, core + 6] }
      assert_equal [[1, 7, 2, 8], [3, 9, 4, 10]], lanes
    end

    def test_the_user_may_say_how_many_rounds_the_machine_takes
      @idle = []
      assert_equal [[0], [1]], lanes(" 2 ")
      @free_bytes *= 2
      assert_equal [[0], [1], [2]], lanes("8")
      refute_predicate Running::Lanes::Room.new("1"), :several?
      %w[0 -1 off 2.5].each { |text| assert_raises(InputError) { Running::Lanes::Room.new(text) } }
    end

    def test_the_rounds_must_fit_in_half_of_the_free_memory
      @free_bytes = 790 * MEGABYTE
      assert_empty lanes
    end

    def test_a_void_round_is_kept_and_its_workload_goes_on_alone
      run = measure_with_mishap { raise failure(served: 50) }
      assert_equal [Void.new(workload: "a", number: 2, variant: "yjit", cause: "got 500")], run.voids
      assert_equal [0, 1, 0], run.rounds_of("a").map { |round| diagnostic(round, "attempt") }
    end

    def test_a_program_that_cannot_start_beside_another_is_not_blamed
      assert_empty measure_with_mishap { raise failure(served: 0) }.voids
    end

    def test_the_round_of_a_lane_that_dies_is_measured_again
      assert_empty measure_with_mishap { Process.kill(:KILL, Process.pid) }.voids
      assert_includes @notes, "a goes on with the machine to itself: the process that measured it died"
    end

    def test_a_secret_that_only_the_lane_knows_stays_masked
      measure_with_mishap do
        System::Masking::Known.add(["lane-only-s3cr3t"])
        raise MeasureError, "bad key lane-only-s3cr3t"
      end
      refute_includes @notes.grep(/bad key/).fetch(0), "s3cr3t"
    end

    def test_a_workload_that_has_to_start_its_trials_again_goes_on_alone
      all = drivers("a", "b").each_value { |driver| driver.phases = {"timed" => 0.01} }
      all["a"].mishaps[2] = -> { sleep(0.25) }
      assert_equal [1, 2, 1], at_once(measure(all)).first
    end

    def test_no_round_starts_once_the_budget_is_spent
      budget = Running::TimeBudget.new(600.0)
      run_folder = File.join(scratch, "run")
      budget.define_singleton_method(:affordable) { |_run, names| spent? ? [] : names }
      budget.define_singleton_method(:spent?) { Dir.glob("**/round-*.json", base: run_folder).size > 3 }
      run = Running::TimeBudget.stub(:new, budget) { measure(drivers("a", "b", "c")) }
      assert_equal [[1, 2], [1, 2], [1]], at_once(run)
    end

    private

    def drivers(*names) = names.to_h { |name| [name, Driver.new(Workload.new(name:, root: scratch))] }

    def failure(served:) = TrialFailure.new("got 500", variant: "yjit", served:, final: false)

    def diagnostic(round, name) = round.trials.first.diagnostics.fetch(name).to_i

    def at_once(run) = run.experiment.workloads.map { |workload| run.rounds_of(workload.name).map(&:at_once) }

    def stored = Store::RunFolder.new(File.join(scratch, "run")).read

    def due(workload: {}, pilot: {})
      driver = Driver.new(Workload.new(name: "a", root: scratch, **workload))
      lone_rounds = [driver.round(nil, 1, attempt: 0)]
      pilot = driver.pilot.with(**pilot)
      Running::Lanes::DueRound.new(driver:, pilot:, number: 2, attempt: 0, lone_rounds:, primary: ["time"])
    end

    def lanes(text = nil) = on_machine { Running::Lanes::Room.new(text).lanes_for([due] * 4) }

    def measure_with_mishap(&mishap)
      all = drivers("a", "b", "c")
      all["a"].mishaps[2] = mishap
      measure(all).tap { |run| assert_equal [[1, 1, 1], [1, 2, 2], [1, 2, 2]], at_once(run) }
    end

    def measure(drivers, out: "run")
      workloads = drivers.values.map { |driver| driver.slots.first.workload }
      experiment = Runs.plan.experiment.with(workloads:, max_rounds: 3, exact_rounds: true)
      kind = Object.new
      kind.define_singleton_method(:new) { |workload, *, **| drivers.fetch(workload.name) }
      progress = Running::Notes.new(->(text) { @notes << text })
      runner = Running::Runner.new(experiment, out: File.join(scratch, out), progress:, kinds: {"app" => kind})
      on_machine { runner.call }
    end

    def on_machine(&block)
      answers = [
        [System::Cores, :alike, @cores], [System::Cores, :idle_among, @idle], [System::Pinning, :available?, true],
        [System::Host, :available_memory_bytes, @free_bytes], [System::Host, :core_count, @cores.size],
        [System::Platform.current, :cpu_quota, nil], [System::Platform.current, :pin_process, nil]
      ]
      answers.reduce(block) { |inner, (owner, name, answer)| -> { owner.stub(name, answer) { inner.call } } }.call
    end
  end
end
