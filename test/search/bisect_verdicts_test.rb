# frozen_string_literal: true

require "test_helper"

module Railgauge
  # How the overall verdict of the ends and of each step bears on a bisection.
  class BisectVerdictsTest < Test
    COMMITS = Array.new(9) { |index| format("%010d", index) }.freeze

    # Stands in for Search::Commits.
    History = Struct.new(:all, :good, :bad) do
      def describe(commit) = commit
    end

    def test_ends_in_noise_or_in_doubt_are_inconclusive
      noisy = bisect(noise: 0.2, max_rounds: 5) { {"time" => 1.0} }
      doubted = bisect(doubt: {8 => "warmup_unsettled"}) { {"time" => 1.0} }
      [noisy, doubted].each do |bisection|
        assert_equal ["inconclusive", {}], [bisection.outcome, bisection.steps]
        assert_match(/\AThe ends are inconclusive/, text_of(bisection))
      end
      assert_match(/because of warmup_unsettled.*kernel fenced.*Caveats: - Mend warmup_unsettled/, text_of(doubted))
      assert_equal ["kernel", "inconclusive"], json_of(doubted).values_at("guard", "verdict")
    end

    def test_the_search_follows_the_guard_that_is_worse
      {
        ["time", "checkout"] => ->(bad) { {"actions" => {"index" => 1.0, "checkout" => bad ? 2.5 : 1.0}} },
        ["p99", nil] => ->(bad) { {"p99" => bad ? 1.7 : 1.0} },
        ["job_time", nil] => ->(bad) { {"job_time" => bad ? 0.006 : 0.004} },
        ["time_with_jobs", nil] => ->(bad) { {"job_time" => bad ? 0.5 : 0.0} },
        ["outside_calls", nil] => ->(bad) { {"outside_calls" => bad ? 20.0 : 1.0} },
        ["cpu_time", nil] => ->(bad) { {"cpu_time" => bad ? 1.5 : 1.0} },
        ["queries", nil] => ->(bad) { {"queries" => bad ? 21.0 : 0.0, "p99" => bad ? 2.0 : 1.0} }
      }.each do |followed, readings|
        bisection = bisect { |index| {"time" => (index >= 2) ? 0.8 : 1.0, **readings.call(index >= 6)} }
        found = json_of(bisection).values_at("commit", "verdict", "metric", "action")
        assert_equal [COMMITS[6], "mixed", *followed], found
      end
    end

    def test_ends_that_do_different_work_are_shown_as_that
      bisection = bisect(bodies: {8 => "Sorry"}) { |index| {"time" => index.zero? ? 1.0 : 0.5} }
      assert_match(/\AThe ends do different work.* - Page \+ Sorry/, text_of(bisection))
      json = json_of(bisection)
      assert_equal ["different", "- Page\n+ Sorry"], [json["outcome"], json.dig("differences", 0, "sample")]
    end

    def test_a_step_that_is_quick_only_by_its_own_work_or_doubt_is_skipped
      footer = (2..8).to_h { |index| [index, "Page and footer"] }
      [{bodies: {4 => "Sorry"}}, {bodies: footer.merge(4 => "Sorry")}, {doubt: {4 => "jit_idle"}}].each do |trouble|
        bisection = bisect(**trouble) { |index| {"time" => {4 => 0.3}.fetch(index, (index >= 2) ? 1.2 : 1.0)} }
        assert_equal [COMMITS[2], [COMMITS[4]]], [bisection.culprit, bisection.skipped.keys]
        assert_match(/Skipped: - #{COMMITS[4]}: (it does different work|its reading is in doubt)/, text_of(bisection))
      end
    end

    def test_a_step_that_runs_no_changed_code_is_good
      bisection = bisect(doubt: {4 => "change_not_run"}) { |index| {"time" => (index >= 5) ? 1.2 : 1.0} }
      assert_equal [COMMITS[5], {}], [bisection.culprit, bisection.skipped]
    end

    def test_a_search_that_a_doubt_may_have_led_astray_does_not_call_the_loss_spread
      times = [1.0, 1.0, 1.2, 1.2, 1.09, 1.11, 1.2, 1.2, 1.2]
      bisection = bisect(noise: 0.001, doubt: {4 => "jit_idle", 8 => "jit_idle"}) { |index| {"time" => times[index]} }
      assert_match(/\AThe search is inconclusive/, text_of(bisection))
    end

    def test_an_app_that_waits_has_no_loss_only_if_it_has_none_under_load
      rates = [->(_) { 9.0 }, ->(index) { (index >= 3) ? 3.0 : 9.0 }, ->(_) { raise MeasureError, "locked" }]
      outcomes = rates.map do |rate|
        bisection = bisect(waits: true) { |index, loaded| loaded ? {"throughput" => rate[index]} : {"time" => 1.0} }
        [bisection.outcome, bisection.culprit]
      end
      assert_equal [["no_loss", nil], ["found", COMMITS[3]], ["inconclusive", nil]], outcomes
    end

    def test_job_time_may_be_the_primary_metric
      bisection = bisect(primary: %w[job_time]) { |index| {"time" => 1.0, "job_time" => (index >= 3) ? 0.44 : 0.4} }
      assert_equal [COMMITS[3], "job_time"], json_of(bisection).values_at("commit", "metric")
    end

    private

    # The block takes a commit's index and whether it is under load, and gives its readings.
    # `bodies` and `doubt` are by index too.
    def bisect(noise: 0.005, bodies: {}, doubt: {}, waits: false, **settings)
      step_runner = SimulatedStepRunner.new(Random.new(1), noise:) do |variant|
        yield variant.ref.to_i, step_runner.experiments.last.workloads.first.concurrent?
      end
      step_runner.waits = waits
      step_runner.body = ->(variant) { bodies.fetch(variant.ref.to_i, "Page") }
      step_runner.doubt = ->(variant) { doubt[variant.ref.to_i] }
      experiment = Runs.plan(variants: %w[one], **settings).experiment
      written = experiment.workloads.first.with(locations: {"" => Location.new(file: "railgauge.yml")})
      experiment = experiment.with(workloads: [written])
      Search::Bisect.new(experiment, COMMITS, of_ruby: false, step_runner:, notify: proc {}).call
    end

    def report_of(bisection) = Search::BisectionReport.new(bisection, History.new(COMMITS, *COMMITS.values_at(0, -1)))

    def text_of(bisection) = report_of(bisection).terminal.split.join(" ")

    def json_of(bisection) = JSON.parse(report_of(bisection).json)
  end
end
