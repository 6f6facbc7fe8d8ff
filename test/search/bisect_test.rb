# frozen_string_literal: true

require "test_helper"

module Railgauge
  class BisectTest < Test
    include InProcess
    include Repository

    COMMITS = Array.new(33) { |index| format("%010d", index) }.freeze

    def test_a_loss_of_5_percent_is_found_among_32_commits
      found_count = (1..20).count do |seed|
        first_bad = seed + 5
        bisect(seed) { |index| (index >= first_bad) ? 1.05 : 1 }.culprit == COMMITS[first_bad]
      end
      assert_operator found_count, :>=, 19
    end

    def test_a_loss_that_is_spread_names_no_commit
      steady_rise = ->(index) { 1 + 0.005 * index }
      three_steps = ->(index) { 1 + 0.04 * (index / 10) }
      [steady_rise, three_steps].each do |cost|
        bisection = bisect(&cost)
        assert_nil bisection.culprit
        assert_equal ["spread", COMMITS.values_at(0, -1)], [bisection.outcome, bisection.range]
      end
    end

    def test_ends_that_do_not_differ_end_the_search
      [1, 0.8].each do |cost|
        bisection = bisect { |index| index.zero? ? 1 : cost }
        assert_nil bisection.culprit
        assert_equal ["no_loss", {}], [bisection.outcome, bisection.steps]
      end
    end

    def test_a_commit_that_fails_is_skipped
      bisection = bisect_failing_at([16], MeasureError.new("no boot"))
      assert_equal COMMITS[20], bisection.culprit
      assert_equal({COMMITS[16] => "no boot"}, bisection.skipped)
    end

    def test_commits_that_fail_leave_a_range_if_they_hide_the_culprit
      bisection = bisect_failing_at([19, 20], MeasureError.new("no boot"))
      assert_nil bisection.culprit
      assert_equal ["skipped", COMMITS.values_at(18, 21)], [bisection.outcome, bisection.range]
    end

    def test_a_step_whose_folder_cannot_be_used_ends_the_search_whatever_the_wording
      %i[cannot_resume run_locked].each do |code|
        error = assert_raises(InputError) { bisect_failing_at([16], InputError.new("reworded", code:)) }
        assert_equal code, error.code
      end
    end

    def test_each_step_is_seeded_by_its_name_and_its_whole_commits
      good, middle, bad = commits = %w[a b c].map { |digit| digit * 40 }
      step_runner = SimulatedStepRunner.new(Random.new(1)) { |variant| {"time" => (variant.ref == bad) ? 1.2 : 1.0} }
      Search::Bisect.new(experiment, commits, of_ruby: false, step_runner:, notify: proc {}).call

      steps = [["ends", good, bad], ["step", good, middle], ["confirm", middle, bad]]
      assert_equal steps.map(&:first), step_runner.step_names
      assert_equal steps.map { |step| Seed.new(number: 1).derive(*step).number }, step_runner.experiments.map(&:seed)
      assert_equal %w[aaaaaaaaaa cccccccccc], step_runner.experiments.first.variants.map(&:name)
    end

    def test_any_ordered_variants_can_be_narrowed
      variants = %w[none rack json erb pg].to_h { |name| [name, Variant.new(name: "up to #{name}")] }
      slow = variants.values_at("erb", "pg")
      step_runner = SimulatedStepRunner.new(Random.new(1)) { |variant| {"time" => slow.include?(variant) ? 1.2 : 1.0} }

      bisection = Search::Narrowing.new(experiment, variants, step_runner:, notify: proc {}).call
      assert_equal ["found", "erb", %w[json erb]], [bisection.outcome, bisection.culprit, bisection.range]
    end

    def test_ends_that_make_no_range_are_refused
      write("gem/bench.rb", "run_benchmark {}")
      assert_match(/not in a git repository/, refusal_of("a", "b"))

      2.times { commit_all("gem") }
      assert_match(/older than/, refusal_of("HEAD", "HEAD~1"))
      assert_match(/same commit/, refusal_of("HEAD", "HEAD"))
      assert_match(/no revision nowhere/, refusal_of("nowhere", "HEAD"))
    end

    private

    def experiment = Runs.plan(variants: %w[one]).experiment

    # The block gives the time of the commit with that index.
    def bisect(seed = 1)
      step_runner = SimulatedStepRunner.new(Random.new(seed)) do |variant|
        {"time" => yield(COMMITS.index(variant.ref)).to_f}
      end
      Search::Bisect.new(experiment, COMMITS, of_ruby: false, step_runner:, notify: proc {}).call
    end

    # The loss begins at commit 20.
    def bisect_failing_at(indexes, error)
      bisect do |index|
        raise error if indexes.include?(index)

        (index >= 20) ? 1.1 : 1
      end
    end

    def refusal_of(good, bad) = call("bisect", good, bad, "--file", "gem/bench.rb", status: 2).err
  end
end
