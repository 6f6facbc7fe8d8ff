# frozen_string_literal: true

require "test_helper"

module Railgauge
  # After a deliberate change, `UPDATE_GOLDEN=1 bin/test test/reports` rewrites the files: read their diff.
  class GoldenReportsTest < Test
    YJIT = {
      "time" => 0.797, "cpu_time" => 0.8, "p50" => 0.77, "p90" => 0.84, "p99" => 0.88, "pss" => 1.347, "rss" => 1.31
    }.freeze
    SETUPS = {
      "yjit" => {"jit" => "yjit"},
      "lean" => {
        "malloc" => "jemalloc",
        "gc" => {"heap_growth_factor" => 1.1},
        "server" => {"name" => "puma", "workers" => 2, "threads" => 4}
      }
    }.freeze
    CAVEAT = Caveat.new(
      code: "warmup_unsettled", workload: "forum", variant: "yjit",
      message: "yjit was still getting faster on forum when its warm-up ended, " \
        "so its gain may be larger than the figures show."
    )

    def test_two_variants
      findings = findings(Runs.noisy({"plain" => {}, "yjit" => YJIT}, setups: SETUPS), caveats: [CAVEAT])
      assert_golden "two_variants.txt", Reports::Formats::TABLE.fetch("terminal").new(findings).to_s
    end

    def test_four_variants_and_four_verdicts
      times = {"plain" => 1, "yjit" => 0.8, "lean" => 1.05, "again" => 1.001, "noisy" => 1.01}
      run = Runs.build(rounds: 10, max_rounds: 10, variants: times.keys, setups: SETUPS) do |variant, number|
        wobble = {"plain" => 0, "noisy" => 0.04}.fetch(variant, 0.005) * Math.sin(number)
        megabytes = (variant == "lean") ? 96 : 118
        {"time" => 0.0123 * (times.fetch(variant) + wobble), "pss" => megabytes * Runs::MB}
      end
      assert_golden "four_verdicts.txt", terminal(run)
    end

    def test_an_unfinished_run
      run = Runs.build(rounds: 3, workloads: %w[forum shop]) do |variant, number|
        next {"time" => 0.0012, "gc_count" => 0.0, "gc_time" => 0.0, "pss" => 9e8} if variant == "plain"

        {
          "time" => 0.0009 + number * 1e-5,
          "gc_count" => 0.04 + number * 1e-3,
          "gc_time" => 4e-4 + number * 1e-5,
          "pss" => (2e9 if number == 1)
        }.compact
      end
      void = Void.new(workload: "forum", number: 2, variant: "yjit", cause: "500")
      assert_golden "unfinished.txt", terminal(run.with(rounds: run.rounds_of("forum"), voids: [void]))
    end

    def test_one_variant
      assert_golden "one_variant.txt", terminal(Runs.noisy({"plain" => {}}))
    end

    def test_long_names_and_other_primary_metrics
      variants = %w[ruby=3.4.8,jit=yjit,malloc=system ruby=3.4.8,jit=yjit,malloc=jemalloc]
      run = Runs.build(rounds: 5, variants:, primary: %w[p99 pss allocations]) do |variant, number|
        (variant == variants.first) ? {"p99" => 1.5, "pss" => 2e8} : {"p99" => 1.2 + number * 0.01, "pss" => 2.5e8}
      end
      assert_golden "long_names.txt", terminal(run)
    end

    # The last digits of a logarithm differ between C libraries.
    def test_json
      times = {"plain" => [0.0123, 0.0125, 0.0122, 0.0124, 0.0121], "yjit" => [0.0098, 0.0099, 0.0098, 0.01, 0.0096]}
      run = Runs.of(times, setups: SETUPS)
      json = Reports::Formats::TABLE.fetch("json").new(findings(run, caveats: [CAVEAT])).to_s
      assert_golden "report.json", json.gsub(/\d\.\d{9,}/) { |number| format("%.6g", number.to_f) }
    end

    private

    def findings(run, caveats: []) = Analysis::Findings.of(run).with(caveats:)

    def terminal(run) = Reports::Terminal.new(findings(run)).to_s

    def assert_golden(name, text)
      file = File.join(FIXTURES, "reports", name)
      File.write(file, text) if ENV["UPDATE_GOLDEN"]
      assert_equal File.read(file, encoding: "UTF-8"), text
      assert_operator text.lines(chomp: true).map(&:size).max, :<=, 100 unless name.end_with?(".json")
    end
  end
end
