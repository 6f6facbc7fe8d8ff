# frozen_string_literal: true

require_relative "config_case"

module Railgauge
  class ExperimentReaderTest < ConfigCase
    def test_only_workloads_and_variants_are_required
      found = experiment("")
      assert_equal Experiment.new(name: "trial", workloads: found.workloads, variants: found.variants), found
      assert_equal Variant.new(name: "plain"), found.baseline.with(locations: {})
      assert_refused("has no `variants`") { load_text(FORUM) }
      assert_refused("has no `workloads`") { load_text(PLAIN) }
      assert_refused("variants is empty", line: 2) { load_text("#{FORUM}variants:\n") }
    end

    def test_the_usual_file_is_named_after_its_folder
      assert_equal "my shop", load_text(FORUM + PLAIN, name: "my shop/railgauge.yml").name
      assert_equal "3.10", experiment("name: 3.10").name
    end

    def test_rounds
      assert_equal [12, false], fields(experiment("rounds: 12"), :max_rounds, :exact_rounds)
      assert_equal [2, true], fields(experiment("rounds: {exactly: 2}"), :max_rounds, :exact_rounds)
      ["1", "1001", "2.5", "many", "{exactly: 1}"].each do |text|
        assert_refused("from 2 to 1000", line: 1) { experiment("rounds: #{text}") }
      end
      assert_refused("unknown key", hint: "`exactly`") { experiment("rounds: {exact: 5}") }
      assert_refused("has no `exactly`") { experiment("rounds: {}") }
    end

    def test_margin
      {
        "2%" => 0.02, "2 %" => 0.02, "2.9%" => 0.029, "0%" => 0.0, "0" => 0.0, "0.02" => 0.02, ".5%" => 0.005,
        "'2\u202F%'" => 0.02
      }.each { |text, value| assert_equal value, experiment("margin: #{text}").margin }
      assert_refused("ambiguous", hint: "`1%`") { experiment("margin: 1") }
      %w[-2% 100% 2,5% 2s .nan].each { |text| assert_refused("percentage") { experiment("margin: #{text}") } }
    end

    def test_primary
      assert_equal ["p99"], experiment("primary: p99").primary
      assert_equal %w[time pss], experiment("primary: [time, PSS, time]").primary
      assert_refused("unknown primary", line: 3, hint: "`allocations`") { experiment("primary:\n- time\n- alocations") }
      assert_refused("does not read throughput") { experiment("primary: throughput") }
      assert_refused("empty list") { experiment("primary: []") }
    end

    def test_a_leading_zero_is_not_octal
      assert_equal 10, experiment("seed: 010").seed
    end

    def test_names_stay_as_typed_and_in_order
      found = load_text("#{FORUM}variants: {off: , no: , 3.10: , 3.1: , null: , jit: {jit: yjit}}")
      assert_equal %w[off no 3.10 3.1 null jit], found.variants.map(&:name)
    end

    def test_bad_names
      ["a/b", "x" * 65, '"a\\nb"', '""', ".."].each do |name|
        assert_refused("cannot be a name", line: 3) { load_text("#{FORUM}variants:\n  #{name}: {}") }
      end
    end

    def test_limits_on_counts
      entries = ->(count, settings) { (1..count).map { |number| "n#{number}: #{settings}" }.join(", ") }
      assert_equal 16, load_text("#{FORUM}variants: {#{entries.call(16, "{}")}}").variants.size
      assert_refused("the most is 16") { load_text("#{FORUM}variants: {#{entries.call(17, "{}")}}") }
      assert_refused("the most is 64") { load_text("#{PLAIN}workloads: {#{entries.call(65, "{builtin: forum}")}}") }
      assert_refused("the most is 128") { load_text("#{PLAIN}workloads: {#{entries.call(30, "{builtin: arrays}")}}") }
    end

    def test_unknown_and_misplaced_keys
      assert_refused("unknown key `margn`", line: 1, hint: "did you mean `margin`?") { experiment("margn: 2%") }
      assert_refused("unknown key `jit`", hint: "belongs under a variant") { experiment("jit: off") }
      assert_refused("unknown key `env`", hint: "under a workload or under a variant") { experiment("env: {}") }
      assert_refused("unknown key `users`", line: 4, hint: "belongs under a workload") { variant("users: 3") }
      assert_refused("unknown key `threads`", hint: "under `server`") { variant("threads: 3") }
      assert_refused("unknown key", hint: "space after the colon") { variant("{jit:off}") }
      assert_refused("unknown key", hint: "under `env`") { variant("MALLOC_ARENA_MAX: 2") }
    end

    def test_a_key_that_lost_its_indentation_is_not_taken_for_a_name
      problem = "stands where a name should be"
      assert_refused("`jit` #{problem}", line: 4) { load_text("#{FORUM}variants:\n  fast:\n  jit: yjit") }
      assert_refused("`jit` #{problem}") { load_text("#{FORUM}variants: {jit=off, jit=yjit}") }
      assert_refused("`builtin` #{problem}") { load_text("#{PLAIN}workloads: {builtin: forum}") }
    end

    def test_wrong_shapes
      assert_refused("must be a map, not a list", line: 2) { load_text("#{FORUM}variants: [a, b]") }
      assert_refused("must be a map, not one value") { load_text("hello") }
      assert_refused("must be one value, not a list") { experiment("seed: [1]") }
      assert_refused("seed has no value") { experiment("seed:") }
    end
  end
end
