# frozen_string_literal: true

require "test_helper"

module Railgauge
  class JunitReportTest < Test
    EFFECTS = {"plain" => {}, "fast" => {"time" => 0.8}, "slow" => {"time" => 1.3}, "near" => {"time" => 1.02}}.freeze

    def test_each_primary_comparison_is_a_test_case_on_a_line_of_its_own
      declaration, suite, *cases, closing = junit(Runs.noisy(EFFECTS)).lines(chomp: true)
      assert_equal '<?xml version="1.0" encoding="UTF-8"?>', declaration
      assert_equal '<testsuite name="example" tests="3" failures="1" errors="0" skipped="1" time="48.0">', suite
      assert_match(/name="fast against plain: time"><system-out>fast is faster than plain/, cases.fetch(0))
      assert_match(/name="slow against plain: time"><failure message="slow is slower than plain/, cases.fetch(1))
      assert_match(/name="near against plain: time"><skipped message=".* is inconclusive/, cases.fetch(2))
      assert_equal "</testsuite>", closing
    end

    def test_an_inconclusive_comparison_can_fail
      assert_includes junit(Runs.noisy(EFFECTS), fail_on: %w[inconclusive]), 'failures="2" errors="0" skipped="0"'
    end

    def test_the_overall_verdict_decides_the_outcome
      mixed = Runs.noisy({"plain" => {}, "spiky" => {"time" => 0.9, "p99" => 1.7}})
      assert_match(/<failure message="spiky against plain on forum is mixed/, junit(mixed))

      different = Runs.differing(Runs.noisy)
      assert_match(/<skipped message="yjit does different work/, junit(different))
      assert_match(/<failure message="yjit does different work/, junit(different, fail_on: %w[worse different]))
    end

    def test_a_workload_that_was_given_up_is_an_error_whose_cause_stays_text
      failure = Failure.new(workload: "forum", cause: "<a & \"b\">\n\e語\uFFFF\xFF")
      text = junit(Runs.noisy(rounds: 0).with(failures: [failure]))
      assert_includes text, 'tests="1" failures="0" errors="1"'
      assert_includes text, %(<error message="&lt;a &amp; &quot;b&quot;&gt; \\e語\uFFFD\uFFFD"/>)
    end

    private

    def junit(run, fail_on: %w[worse]) = Reports::Junit.new(Analysis::Findings.of(run), fail_on:).to_s
  end
end
