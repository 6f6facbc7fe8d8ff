# frozen_string_literal: true

require "test_helper"

module Railgauge
  class JobsTest < Test
    include CommandCase
    include JobApps

    def test_sidekiqs_jobs_run_once_each_and_in_nobody_elses_turn
      sidekiq_experiment({one: nil, two: nil, none: nil}, paths: %w[/bill /], ignore: "all")
      report = railgauge("run", "--out", "run", "--format", "json")

      stored.rounds.each do |round|
        assert_equal [2.5, 5, 0], [nil, "/bill", "/"].map { |action| round.reading("one", "jobs", action) }
        assert_operator round.reading("one", "job_time", "/bill"), :>=, 0.02
        assert_in_delta round.reading("one", "job_time", "/bill") / 2, round.reading("one", "job_time"), 1e-9
        assert_includes 1e-6...round.reading("one", "cpu_time"), round.trial("one").diagnostics["job_cpu_seconds"]
        assert_equal [0, 0], round.trial("none").readings.values_at("jobs", "job_time")
        assert_equal [0, 0], round.trial("none").actions["/bill"].values_at("jobs", "job_time")
      end
      assert_equal noted("bills").size, noted("bills").uniq { |_variant, id| id }.size
      assert_equal ["0"], noted("requests").map { |_variant, waiting| waiting }.uniq
      spans = (noted("bills") + noted("requests")).map { |line| line.last(2).map(&:to_f) }.sort
      assert_empty(spans.each_cons(2).select { |(_, ended), (started, _)| started < ended })
      assert_empty noted("later") + noted("scheduler")
      refute_includes report.caveats, "jobs_not_run"
      assert_nothing_refused
    end
  end
end
