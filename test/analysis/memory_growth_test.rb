# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MemoryGrowthTest < Test
    include InProcess

    MB = Runs::MB
    LEAK = MemoryRuns.strings

    def test_every_kind_of_leak_is_read_in_bytes_for_each_action
      leaks = {
        440 => LEAK,
        40 => {objects: ->(at) { at }},
        400 => {contents: ->(at) { 400 * at }},
        500 => {native: ->(at) { 500 * at }},
        441 => {**LEAK, native: ->(at) { at }, garbage: ->(at) { 3000 * at }}
      }
      leaks.each { |bytes, program| assert_in_delta bytes, reading(**program), 2, bytes }
    end

    def test_what_is_not_kept_is_no_growth
      level = {
        "garbage" => {garbage: ->(at) { 10_000 * at }},
        "a new arena" => {native: ->(at) { (at > 4600) ? 30 * MB : 0 }},
        "a JIT's code" => {jit: ->(at) { 3000 * at }},
        "a cache that filled in the trial" => MemoryRuns.strings(800),
        "a cache that fills after it" => MemoryRuns.strings(15_000)
      }
      level.each { |name, program| assert_equal 0.0, reading(**program), name }
      assert_equal "levels_off", growth(**level.fetch("garbage")).shape
    end

    def test_a_check_is_lengthened_only_while_memory_grows_and_within_its_limits
      assert_equal 5002, last_action
      assert_equal 35_062, last_action(**LEAK)
      assert_equal 7006, last_action(check_actions: 5000, **LEAK)
      assert_equal 5002, last_action(check_actions: nil, **LEAK)
      assert_equal 5002, last_action(contents: ->(at) { 100_000 * at })
    end

    def test_a_leak_that_hides_in_the_free_room_of_malloc_is_waited_for
      hidden = ->(at) { 2000 * ([at, 4000].min + [at - 9000, 0].max) }
      program = {native: hidden, garbage: ->(at) { [at * 50_000, 10 * MB].min }}
      assert_in_delta 2000, reading(**program), 1
      unseen = growth(check_actions: 1000, **program)
      assert_equal %w[unknown malloc], [unseen.shape, unseen.doubt]
    end

    def test_shared_contents_count_for_no_more_than_the_process_gained
      assert_includes 40..9000, reading(objects: ->(at) { at }, contents: ->(at) { 1e6 * at }, shares_contents: true)
    end

    def test_a_leak_is_linear_and_is_placed
      leak = growth(**LEAK)
      assert_equal %w[linear malloc], [leak.shape, leak.place]
      assert_equal [40_000, 0, 400_000], leak.parts.values_at("live_objects", "sparse_pages", "malloc").map(&:round)
      assert_equal [440_000, 1000, 35_062], [leak.bytes.round, leak.live_slots.round, leak.actions]
    end

    def test_what_could_be_either_is_unknown_and_says_why
      doubts = {
        "slowing" => growth(contents: ->(at) { 8 * MB * Math.log(at + 10) }),
        "slight" => growth(contents: ->(at) { 8 * at }),
        "short" => growth(actions: 48, **LEAK)
      }
      doubts.each { |doubt, growth| assert_equal ["unknown", doubt], [growth.shape, growth.doubt] }
      assert_equal "short", growth(rounds: 1, **LEAK).doubt
    end

    def test_a_slope_above_zero_is_never_level
      random = Random.new(3)
      growths = Array.new(8) do |seed|
        rate = 10**random.rand(0.0..3.0)
        growth(seed:, noise: random.rand(300), actions: 240, check_actions: 0, contents: ->(at) { rate * at })
      end
      rising = growths.select { |growth| growth.low.positive? }
      assert_operator rising.size, :>=, 3
      refute_includes rising.map(&:shape), "levels_off"
    end

    def test_a_leak_fails_the_gate_although_the_size_is_equivalent
      run = MemoryRuns.run({"plain" => {noise: 9000}, "leak" => {noise: 9000, **LEAK}}, rounds: 5)
      findings = Analysis::Findings.of(run)
      refute_predicate Analysis::Gate.new(findings, fail_on: %w[worse]), :passed?
      report = Reports::Terminal.new(findings).to_s.gsub(/\s+/, " ")
      assert_match(/leak against plain on forum is mixed: .* but its memory grows by 4[12]\d MB a million/, report)
      assert_match(/memory growth per million actions \S+ MB 4[12]\d MB \+4\d\d MB \[.*?\] worse/, report)
    end

    def test_the_margin_is_absolute_near_zero_and_relative_beyond
      assert_equal "equivalent", verdict(0, 15)
      assert_equal %w[worse better], [verdict(0, 25), verdict(25, 0)]
      assert_equal %w[equivalent worse], [verdict(4000, 4060), verdict(4000, 4100)]
      assert_equal "equivalent", verdict(4000, 4100, margins: {"memory_growth" => 0.1})
      assert_equal %w[equivalent worse], [verdict(-500, 0), verdict(-500, 40)]
      assert_equal %w[equivalent worse], [verdict(0, 200, resolution: 250.0), verdict(0, 300, resolution: 250.0)]
    end

    def test_identical_noisy_variants_keep_the_guard
      random = Random.new(1)
      pool = Array.new(20) { MemoryRuns.trial(random:, noise: 15_000, actions: 24, check_actions: 0) }
      guards = Array.new(40) do
        run = MemoryRuns.of_trials(%w[one two], rounds: 5) { |name| pool.sample(random:).with(variant: name) }
        Analysis::Verdicts::Guards.new(run, "forum").readings_of("two")
      end
      assert_equal [%w[memory_growth]], guards.map { |readings| readings.map { |one| one.guard.to_s } }.uniq
      assert_empty guards.flatten.select(&:proven?)
    end

    def test_a_stored_run_without_the_reading_gets_it_from_its_samples
      programs = {"cache" => {garbage: ->(at) { 10_000 * at }}, "leak" => {objects: ->(at) { 3 * at }}}
      run = MemoryRuns.of_trials(programs.keys, rounds: 3) { |name| as_released(name, programs.fetch(name)) }
      report = valid(call("report", store(run), "--format", "json").out)
      comparison = report["comparisons"].find { |one| one["metric"] == "memory_growth" }
      assert_equal [0.0, nil, "worse"], comparison.values_at("baseline_value", "ratio", "verdict")
      assert_in_delta 120, comparison["variant_value"], 0.01
      assert_equal %w[levels_off linear], report["growth"].map { |growth| growth["shape"] }
    end

    def test_a_pool_has_live_slots_only_where_ruby_counts_them
      collected = [0, 100].map { |at| {"at" => at, "pss" => MB, "pools" => [[40, 1000, 600], [80, 500, nil]]} }
      pools = growth_of { Trial.new(variant: "one", readings: {}, collected:) }.pools
      assert_equal [{slot_bytes: 40, slots: 1000.0, live_slots: 600.0}, {slot_bytes: 80, slots: 500.0}], pools
    end

    def test_a_command_grows_by_the_second_and_needs_no_collections
      leak = command_growth { |second| (100 + 2 * second) * MB }
      assert_equal ["linear", "second", 2 * MB], [leak.shape, leak.per, leak.bytes]
      assert_equal "levels_off", command_growth { |second| (100 + [second, 10].min) * MB }.shape
      assert_equal "garbage", command_growth { |second| (100 + 0.02 * second) * MB }.doubt
      assert_equal "garbage", command_growth { |second| 200 * MB * Math.log(second + 1) }.doubt
    end

    def test_trials_without_samples_have_no_shape_and_no_slope
      growth = growth_of { Trial.new(variant: "one", readings: {}) }
      assert_equal ["unknown", nil, nil], [growth.shape, growth.bytes, growth.parts]
    end

    private

    def reading(**program) = MemoryRuns.trial(**program).readings.fetch("memory_growth")

    def last_action(**program) = MemoryRuns.trial(**program).collected_samples.last.at

    def growth(rounds: 3, seed: 1, **program)
      Analysis::Memory::Growth.all(MemoryRuns.run({"one" => program}, rounds:, seed:)).first
    end

    def growth_of(kind: "app", &trial)
      Analysis::Memory::Growth.all(MemoryRuns.of_trials(%w[one], rounds: 3, kind:, &trial)).first
    end

    def command_growth
      memory = (0..48).map { |second| {"at" => second.to_f, "pss" => yield(second)} }
      growth_of(kind: "command") { Trial.new(variant: "one", readings: {}, memory:) }
    end

    def verdict(baseline, variant, resolution: 0.0, **settings)
      rates = {"one" => baseline, "two" => variant}
      run = MemoryRuns.of_trials(rates.keys, rounds: 3, primary: ["memory_growth"], **settings) do |name|
        readings = {"memory_growth" => rates.fetch(name).to_f}
        Trial.new(variant: name, readings:, diagnostics: {"memory_growth_resolution" => resolution})
      end
      Analysis::Comparisons.new(run, "forum").primary.first.verdict
    end

    # With three full collections, and none of the fields that a leak check needs.
    def as_released(name, program)
      trial = MemoryRuns.trial(name, check_actions: nil, **program)
      memory, collected = [trial.memory, trial.collected.values_at(0, 1, -1)].map do |samples|
        samples.map { |sample| sample.except("anonymous", "jit", "contents") }
      end
      trial.with(readings: trial.readings.except("memory_growth"), diagnostics: {}, memory:, collected:)
    end
  end
end
