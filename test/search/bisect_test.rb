# frozen_string_literal: true

require "test_helper"

module Railgauge
  class BisectTest < Test
    COMMITS = Array.new(33) { |index| format("%010d", index) }.freeze

    def test_a_loss_of_5_percent_is_found_among_32_commits
      found = (1..20).count { |seed| bisect(seed) { |index| (index >= seed + 5) ? 1.05 : 1 }.commit == COMMITS[seed + 5] }
      assert_operator found, :>=, 19
    end

    def test_a_loss_that_is_spread_names_no_commit
      [->(index) { 1 + 0.005 * index }, ->(index) { 1 + 0.04 * (index / 10) }].each do |cost|
        assert_equal [nil, "spread", COMMITS.values_at(0, -1)], bisect(&cost).to_h.values_at(:commit, :outcome, :range)
      end
    end

    def test_ends_that_do_not_differ_end_the_search
      [1, 0.8].each { |cost| assert_equal [nil, "no_loss", {}], bisect { |index| index.zero? ? 1 : cost }.to_h.values_at(:commit, :outcome, :steps) }
    end

    def test_commits_that_fail_are_skipped_and_leave_a_range_if_they_hide_the_culprit
      with_broken = ->(broken) { bisect { |index| broken.include?(index) ? raise(MeasureError, "no boot") : 1 + index / 20 * 0.1 } }
      assert_equal [COMMITS[20], [COMMITS[16]]], with_broken.call([16]).then { |found| [found.commit, found.skipped.keys] }
      assert_equal [nil, "skipped", COMMITS.values_at(18, 21)], with_broken.call([19, 20]).to_h.values_at(:commit, :outcome, :range)
    end

    def test_a_step_whose_folder_cannot_be_used_ends_the_search_whatever_the_wording
      %i[cannot_resume run_locked].each do |code|
        error = assert_raises(InputError) do
          bisect { |index| (index == 16) ? raise(InputError.new("reworded", code:)) : 1 + index / 20 * 0.1 }
        end
        assert_equal code, error.code
      end
    end

    private

    def bisect(seed = 1)
      lab = SimulatedLab.new(Random.new(seed)) { |variant| {"time" => yield(COMMITS.index(variant.ref)).to_f} }
      Search::Bisect.new(Runs.plan(variants: %w[one]).experiment, COMMITS, lab:, of_ruby: false, notify: proc {}).call
    end
  end
end
