# frozen_string_literal: true

require "test_helper"

module Railgauge
  class CapacityTest < Test
    MB = CapacityTrials::MB
    # Simulated trials take a second, so this is ample.
    QUESTION = Search::Capacity::Question.new(p99_seconds: 0.3, budget_seconds: 600.0)

    def test_an_app_that_only_computes_gets_a_worker_for_each_core_and_no_more
      best = search(cpu: 0.01, wait: 0.0, cores: 4).best

      assert_equal [4, 1], best.setting.size
      assert_in_epsilon 360, best.rate, 0.03
      assert_equal "cpu", best.limited_by
    end

    def test_an_app_that_waits_gets_threads_and_few_of_all_settings_are_tried
      sizing = search(cpu: 0.01, wait: 0.04, cores: 4)

      assert_equal [4, 5], sizing.best.setting.size
      assert_operator sizing.standings.size, :<=, 10
      assert_equal sizing.best, sizing.ranked.first
    end

    def test_under_noise_the_choice_is_near_the_best_and_its_interval_holds_its_true_rate
      outcomes = Array.new(40) do |seed|
        best = search(cpu: 0.01, wait: 0.015, noise: 0.05, seed:).best
        truth = 0.9 * CapacityTrials.truth(server_of(best.setting), cpu: 0.01, wait: 0.015).fetch("throughput")
        [truth / 180, (best.low..best.high).cover?(truth)]
      end

      assert_operator outcomes.count { |share, _| share >= 0.95 }, :>=, 38
      assert_operator outcomes.count { |_, covered| covered }, :>=, 36
    end

    def test_the_rate_that_is_claimed_comes_from_fresh_rounds_of_the_choice_alone
      best = search(cpu: 0.01, wait: 0.01).best
      last = @runner.experiments.last

      assert_equal [best.setting.name], last.variants.map(&:name)
      assert_equal last.max_rounds, best.rates.size
      assert_equal @runner.experiments.size, @runner.experiments.map(&:seed).uniq.size
    end

    def test_memory_that_has_no_room_for_a_worker_is_named_and_a_leaner_app_gets_one
      tight = search(cpu: 0.01, wait: 0.0, cores: 4, question: QUESTION.with(most_bytes: 300.0 * MB)).best

      assert_equal [3, "memory"], [tight.setting.workers, tight.limited_by]
      assert_operator tight.pss, :<=, 300 * MB

      lean = search(cpu: 0.01, wait: 0.0, cores: 4, question: QUESTION.with(most_bytes: 300.0 * MB)) do |_, truth|
        truth.merge("pss" => truth.fetch("pss") * 0.8)
      end
      assert_equal [4, "cpu"], [lean.best.setting.workers, lean.best.limited_by]
    end

    def test_where_more_threads_bring_nothing_the_leanest_is_chosen
      best = search(cpu: 0.001, wait: 0.02, most: 100.0).best

      assert_equal [0, 3], best.setting.size
    end

    def test_a_few_named_settings_are_all_measured_with_a_pool_for_their_threads
      sizing = search(cpu: 0.001, wait: 0.02, question: QUESTION.with(workers: [2, 1], threads: [4, 16]))
      first = @runner.experiments.first

      assert_equal [[1, 4], [1, 16], [2, 4], [2, 16]], sizing.standings.map { |one| one.setting.size }.sort
      assert_equal [4, 16, 4, 16], first.variants.map { |variant| variant.server.pool }
      assert_equal 48, first.workloads.first.users
    end

    def test_a_setting_that_crashes_is_left_out_by_name
      sizing = search(cpu: 0.01, wait: 0.04) do |variant, truth|
        raise MeasureError.new("it deadlocks", variant: variant.name) if variant.server.threads > 5

        truth
      end

      assert_operator sizing.best.setting.threads, :<=, 5
      assert_includes Search::Capacity::Report.new(sizing).terminal, "threads: it deadlocks."
    end

    def test_a_choice_that_fresh_rounds_refute_gives_way_to_the_next
      sizing = search(cpu: 0.01, wait: 0.01) do |variant, truth|
        refuted = @runner.step_names.last == "confirm" && variant.name == "2 workers of 2 threads"
        refuted ? truth.merge("diagnostics" => {"alone_time" => 1.0}) : truth
      end

      assert_equal ["it held no rate on fresh rounds"], sizing.left_out.values
      assert_in_epsilon 180, sizing.best.rate, 0.02
    end

    def test_an_app_that_never_works_is_an_error
      error = assert_raises(MeasureError) do
        search(cpu: 0.01, wait: 0.0) { |variant, _| raise MeasureError.new("no boot", variant: variant.name) }
      end

      assert_equal "no boot", error.message
    end

    def test_a_limit_that_the_idle_app_misses_ends_the_search_at_once
      report = json_of(search(cpu: 0.01, wait: 0.49))

      assert_equal ["survey"], @runner.step_names
      assert_equal [nil, "idle_latency"], report.values_at("best", "problem")
      assert_includes report["answer"], "With one action at a time, the p99 of forum is 500 ms."
    end

    def test_memory_too_small_for_one_process_says_what_that_takes
      report = json_of(search(cpu: 0.01, wait: 0.0, noise: 0.0, question: QUESTION.with(most_bytes: 50.0 * MB)))

      assert_equal [nil, "memory"], report.values_at("best", "problem")
      assert_includes report["answer"], "1 process of 1 thread, takes 103 MB and holds about 90.0 actions a second"
    end

    def test_a_short_budget_claims_nothing_that_was_not_confirmed
      report = json_of(search(cpu: 0.01, wait: 0.04, question: QUESTION.with(budget_seconds: 3.0)))

      assert_equal [nil, "budget"], report.values_at("best", "problem")
      assert_match(/So far, 2 workers of 1 thread held about 3\d\.\d actions a second/, report["answer"])
    end

    def test_a_budget_that_ends_the_search_early_is_in_the_first_sentence
      report = json_of(search(cpu: 0.01, wait: 0.04, question: QUESTION.with(budget_seconds: 5.5)))

      assert_equal 1, report.dig("best", "threads")
      assert_includes report["answer"], "but the budget left no time for settings that could be better"
    end

    def test_a_budget_too_short_for_two_rounds_of_a_heat_gives_it_one
      sizing = search(cpu: 0.01, wait: 0.04, question: QUESTION.with(budget_seconds: 6.5))

      assert_operator sizing.best.setting.threads, :>=, 5
      assert_in_epsilon 180, sizing.best.rate, 0.02
    end

    def test_the_reports_have_the_answer_the_machines_and_the_lines
      sizing = search(cpu: 0.01, wait: 0.01, noise: 0.0, question: QUESTION.with(wanted_rate: 1000.0))
      report = Search::Capacity::Report.new(sizing)
      text = report.terminal.gsub("\n  ", " ")

      assert_includes text, "With 2 workers of 2 threads on 2 cores, forum holds 180 actions a second"
      assert_includes text, "By arithmetic, and not measured: 1,000 actions a second need 6 such machines."
      assert_includes text, "config/puma.rb: workers 2 threads 2, 2 preload_app!"
      assert_empty %w[workers threads rate low high p99 pss limited_by] - json_of(sizing).fetch("best").compact.keys
      assert_includes report.html, %("type":"capacity")
    end

    def test_drift_between_heats_is_taken_out_of_the_table
      sizing = search_with_fresh_speeds([0.5], cpu: 0.01, wait: 0.01)

      assert_in_epsilon 90, sizing.best.rate, 0.001
      assert_in_epsilon 90, sizing.standings.map(&:rate).max, 0.001
    end

    def test_a_heat_without_the_choice_is_scaled_through_one_that_has_it
      chosen, twin, other = (1..3).map { |threads| Search::Capacity::Setting.new(workers: 2, threads:) }
      speeds = {"first" => 1.0, "second" => 1.5, "confirm" => 0.5}
      runner = SimulatedStepRunner.new(Random.new(1), noise: 0.0) do |variant|
        CapacityTrials.truth(variant.server, cpu: 0.01, wait: 0.0).merge("throughput" => 200 * speeds[runner.step_names.last])
      end
      experiment = Experiment.new(name: "forum", workloads: [Workload.builtin("forum")], variants: [Variant.new(name: "a")])
      heats = Search::Capacity::Heats.new(experiment, QUESTION, step_runner: runner)
      *earlier, fresh = speeds.keys.zip([[chosen, twin], [twin, other], [chosen]]).map { |heat| heats.run(*heat, rounds: 2) }

      assert_equal [90] * 3, Search::Capacity::Standings.new(earlier, confirming: [fresh]).all.map { |one| one.rate.round }
    end

    def test_a_rate_is_no_higher_than_the_slowest_fresh_round_allows
      sizing = search_with_fresh_speeds([1, 0.8, 1, 1], cpu: 0.01, wait: 0.0)

      assert_in_epsilon 0.95 * 0.8 * 200, sizing.best.rate, 0.001
      assert_match(/rounds held 1[23]% more/, sizing.caveats.first.message)
    end

    def test_one_lucky_fresh_round_does_not_raise_the_rate
      sizing = search_with_fresh_speeds([1, 3, 1, 1], cpu: 0.01, wait: 0.0)

      assert_in_epsilon 0.9 * 200, sizing.best.rate, 0.001
    end

    def test_a_script_and_a_server_of_the_users_own_are_refused
      script = Workload.script("sort", "/sort.rb", root: "/", bundled: false)
      own = Workload.builtin("forum").with(server: ServerSettings.new(command: ["falcon"]))

      assert_includes assert_raises(InputError) { search(workload: script) }.message, "only an app has a capacity"
      assert_includes assert_raises(InputError) { search(workload: own) }.message, "a command of its own"
    end

    private

    def server_of(setting) = ServerSettings.new(**setting.to_h)

    def json_of(sizing) = JSON.parse(Search::Capacity::Report.new(sizing).json)

    # The rounds that confirm the choice have these multiples of the usual throughput, in turn.
    def search_with_fresh_speeds(speeds, **app)
      in_turn = speeds.cycle
      search(noise: 0.0, **app) do |_, truth|
        speed = (@runner.step_names.last == "confirm") ? in_turn.next : 1
        truth.merge("throughput" => truth.fetch("throughput") * speed)
      end
    end

    def search(question: QUESTION, noise: 0.005, seed: 1, workload: Workload.builtin("forum"), **app)
      @runner = SimulatedStepRunner.new(Random.new(seed), noise:) do |variant|
        truth = CapacityTrials.truth(variant.server, **app)
        block_given? ? yield(variant, truth) : truth
      end
      experiment = Experiment.new(name: "forum", workloads: [workload], variants: [Variant.new(name: "plain")])
      Search::Capacity::Finder.new(experiment, question, step_runner: @runner, notify: proc {}).call
    end
  end
end
