# frozen_string_literal: true

require "test_helper"

module Railgauge
  class FindingsTest < Test
    WOBBLE = [1.0, 1.004, 0.997, 1.002, 0.996].freeze

    def test_the_ratio_is_the_quotient_of_the_values_and_the_interval_is_at_the_plans_level
      found = only({"a" => [100.0, 102.0, 98.0], "b" => [99.0, 104.0, 97.0]}, aim: Aim::SIZE)
      assert_in_delta 0.9997037938231839, found.ratio, 1e-12
      assert_in_delta found.ratio, found.variant_value / found.baseline_value, 1e-12
      assert_in_delta found.variant_value - found.baseline_value, found.difference, 1e-9
      assert_in_delta 0.916095811773529, found.low, 1e-9
      assert_in_delta 1.0909423037855073, found.high, 1e-9
      labels = found.to_h.values_at(*%i[workload baseline variant metric unit primary rounds])
      assert_equal ["forum", "a", "b", "time", "s", true, 3], labels
    end

    def test_every_metric_is_compared_with_the_primary_first
      comparisons = Analysis::Findings.of(Runs.noisy(primary: ["p99"])).comparisons
      assert_equal ["p99"] | Runs::READINGS.keys, comparisons.map(&:metric)
      assert_equal ["p99"], comparisons.select(&:primary).map(&:metric)
    end

    def test_a_missing_reading_costs_its_round_and_is_never_zero
      found = only({"a" => [1.0, nil, 1.0, 1.0, 1.0], "b" => [2.0, 9.0, nil, 2.0, Float::NAN]})
      assert_equal [2, 2.0], [found.rounds, found.ratio]
      assert_empty Analysis::Findings.of(Runs.of({"a" => [1.0, nil], "b" => [nil, 1.0]})).comparisons
    end

    def test_one_round_has_a_ratio_but_no_interval
      found = only({"a" => [1.0], "b" => [2.0]}, metric: "allocations")
      assert_equal [2.0, nil, nil, "inconclusive", nil], found.to_h.values_at(*%i[ratio low high verdict rounds_needed])
    end

    def test_no_verdict_comes_before_the_first_look
      found = only({"a" => [1.0] * 2, "b" => around(2.0, 2)})
      assert_operator found.low, :>, 1.2
      assert_equal ["inconclusive", 1], [found.verdict, found.rounds_needed]
    end

    def test_a_verdict_stands_between_looks
      verdicts = [5, 7].map { |count| only({"a" => [1.0] * count, "b" => around(2.0, count)}, aim: Aim::SIZE).verdict }
      assert_equal %w[worse worse], verdicts
    end

    def test_a_new_verdict_waits_for_the_next_look
      slow = [1.0, 1.2, 1.0, 1.2, 1.1, 1.1, 1.1, 1.1, 1.1, 1.1]
      found = [5, 9, 10].map { |count| only({"a" => [1.0] * count, "b" => slow.first(count)}, aim: Aim::SIZE) }
      assert_operator found[1].low, :>, 1
      assert_equal %w[inconclusive inconclusive worse], found.map(&:verdict)
    end

    def test_a_verdict_lapses_when_later_rounds_contradict_it
      run = Runs.of({"a" => [1.0] * 6, "b" => [*around(1.1, 5), 0.5]}, aim: Aim::SIZE)
      assert_equal %w[inconclusive], Analysis::Comparisons.new(run, "forum").all.map(&:verdict)
    end

    def test_an_exact_repeat_is_real_for_a_count_but_not_for_a_clock
      series = {"a" => [100.0] * 5, "b" => [110.0] * 5}
      assert_equal ["inconclusive", nil], only(series).to_h.values_at(:verdict, :low)
      counted = only(series, metric: "allocations")
      assert_equal ["worse", 100.0, 110.0], counted.to_h.values_at(:verdict, :baseline_value, :variant_value)
    end

    def test_a_metric_that_can_be_zero_is_compared_by_differences
      found = only({"a" => [0.0, 2.0, 4.0, 2.0, 2.0], "b" => [1.0, 3.1, 4.9, 3.0, 3.0]}, metric: "gc_time")
      assert_in_delta 1.0, found.difference
      assert_in_delta 1.5, found.ratio
      assert_in_delta 1 + found.difference_low / 2, found.low
      assert_equal "worse", found.verdict
    end

    def test_a_baseline_of_zero_has_a_difference_but_no_ratio
      found = only({"a" => [0.0] * 5, "b" => around(0.5, 5)}, metric: "gc_count")
      assert_equal [nil, nil, nil, "worse"], found.to_h.values_at(:ratio, :low, :high, :verdict)
      assert_includes found.difference_low..found.difference_high, 0.5
      assert_equal "equivalent", only({"a" => [0.0] * 5, "b" => [0.0] * 5}, metric: "gc_count").verdict
    end

    def test_an_unexpected_zero_keeps_its_round
      found = only({"a" => [1.0, 1.0], "b" => [0.0, 1.0]}, metric: "warmup_time")
      assert_equal [2, 0.5], [found.rounds, found.ratio]
    end

    def test_one_variant_is_described_but_not_compared
      findings = Analysis::Findings.of(Runs.of({"a" => [1.0, 2.0, 6.0, nil, 3.0]}))
      assert_empty findings.comparisons
      figures = findings.descriptions.map { |description| description.to_h.values_at(*%i[mean median min max rounds]) }
      assert_equal [[3.0, 2.5, 1.0, 6.0, 4]], figures
      assert findings.complete
    end

    def test_a_summary_counts_the_pilot_and_the_voids
      run = Runs.noisy.with(voids: [Void.new(workload: "forum", number: 2, variant: "yjit", cause: "500")])
      summary = Analysis::Findings.of(run).workloads.first
      figures = summary.to_h.values_at(*%i[mode schedule rounds voided seconds])
      assert_equal ["latency", "interleaved", 5, 1, 48.0], figures
    end

    def test_a_summary_has_the_settings_and_traits_of_its_kind_and_mode
      app = Workload.new(name: "forum", root: "/app")
      assert_equal({users: 4, keep_alive: true}, summary_of(app).settings)
      assert_equal [[:users, 4], [:rate, 50.0], [:keep_alive, true]], summary_of(app.with(rate: 50.0)).settings.to_a

      startup = summary_of(app.with(mode: "startup"))
      assert_equal({bootsnap: "warm"}, startup.settings)
      assert startup.mode_traits.times_boot

      command = summary_of(Workload.command("forum", ["true"], root: "/app", bundled: false))
      assert_empty command.settings
      assert command.kind_traits.runs_to_exit
    end

    def test_a_run_is_complete_only_when_every_workload_is
      run = Runs.noisy(workloads: %w[forum shop])
      assert Analysis::Findings.of(run).complete
      refute Analysis::Findings.of(run.with(rounds: run.rounds_of("forum"))).complete
    end

    def test_the_pilots_caveats_are_carried
      caveat = Caveat.new(code: "warmup_unsettled", message: "It never settled.")
      run = Runs.noisy
      doubted = run.with(pilots: [run.pilots.first.with(caveats: [caveat])])
      assert_includes Analysis::Findings.of(doubted).caveats.map(&:code), caveat.code
    end

    private

    def summary_of(workload) = Analysis::Summary.of(Runs.noisy, workload)

    def around(value, count) = WOBBLE.cycle.first(count).map { |factor| value * factor }

    def only(series, **settings)
      comparisons = Analysis::Findings.of(Runs.of(series, **settings)).comparisons
      assert_equal 1, comparisons.size
      comparisons.first
    end
  end
end
