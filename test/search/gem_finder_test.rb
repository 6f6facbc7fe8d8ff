# frozen_string_literal: true

require "test_helper"

module Railgauge
  class GemFinderTest < Test
    include LockFiles
    include Repository

    NAMES = ("a".."p").to_a.freeze

    def test_the_one_gem_with_the_loss_is_found_among_16
      NAMES.each_with_index do |culprit, seed|
        assert_equal [culprit], blame(seed:) { |moved| moved.include?(culprit) ? 1.1 : 1 }.gems
      end
    end

    def test_two_gems_that_lose_only_together_or_half_each_are_both_found
      assert_equal %w[c m], blame { |moved| (%w[c m] - moved).empty? ? 1.2 : 1 }.gems
      assert_equal %w[c m], blame { |moved| 1.1**(%w[c m] & moved).size }.gems
    end

    def test_a_loss_that_all_gems_share_names_none
      found = blame { |moved| 1.02**moved.size }
      assert_equal ["spread", []], [found.outcome, found.gems]
    end

    def test_what_a_gem_needs_is_listed_as_its_companion
      found = blame(needs: {"f" => {"k" => ">= 2"}}) { |moved| moved.include?("f") ? 1.1 : 1 }
      report = Search::Gems::Report.new(found)
      gems = JSON.parse(report.json)["gems"].map(&:values)
      assert_equal [["f", "1.0", "2.0", false], ["k", "1.0", "2.0", true]], gems
      assert_match(/\AThe loss comes with f\. On fresh rounds, moving only f, k changes time/, report.terminal)
    end

    def test_a_lock_file_that_does_not_install_is_skipped_and_named
      found = blame do |moved|
        raise MeasureError, "could not install the gems" if moved.size == 8

        moved.include?("m") ? 1.1 : 1
      end
      assert_equal [%w[m], {"up to h" => "could not install the gems"}], [found.gems, found.skipped]
      assert_includes Search::Gems::Report.new(found).terminal, "Skipped:\n  - up to h: could not install the gems"
    end

    def test_the_new_code_is_taken_if_the_old_fails_with_the_new_gems
      found = blame(code: "new") do |moved, variant|
        raise MeasureError.new("no boot", variant: variant.name) if variant.ref == @good && moved.any?

        moved.include?("e") ? 1.1 : 1
      end
      assert_equal [%w[e], @bad], [found.gems, found.commit]
    end

    def test_a_loss_in_the_code_is_not_laid_on_a_gem
      assert_equal "code", blame(code: "new") { |_moved, variant| (variant.ref == @bad) ? 1.1 : 1 }.outcome
      assert_equal "no_loss", blame { 1 }.outcome
    end

    def test_no_lock_file_stays_beside_the_runs
      blame { |moved| moved.include?("e") ? 1.1 : 1 }
      assert_empty @step_runner.files
    end

    def test_commits_with_the_same_gems_are_refused
      error = assert_raises(InputError) { blame(version: "1.0", code: "new") { 1 } }
      assert_equal "both commits lock the same gems", error.message
    end

    def test_a_lock_file_that_is_empty_damaged_or_in_conflict_is_refused
      sound = lock_text({a: ["1.0", {b: "~> 1"}], b: "1.0"})
      write("app/Gemfile", "")
      ["", sound.sub("~> 1", "~ ~"), sound.sub("PLATFORMS", "<<<<<<< HEAD\nPLATFORMS")].each do |text|
        write("app/Gemfile.lock", text)
        error = assert_raises(InputError) { Search::Gems::Bundle.at(commit_all("app"), root: "#{scratch}/app") }
        assert_match(/is empty, damaged or in conflict/, error.message)
      end
    end

    private

    def blame(seed: 1, needs: {}, code: "old", version: "2.0")
      @good = commit(NAMES.to_h { |name| [name, "1.0"] }, "old")
      @bad = commit(NAMES.to_h { |name| [name, [version, needs[name]]] }, code)
      @step_runner = SimulatedStepRunner.new(Random.new(seed)) { |variant| {"time" => yield(moved_in(variant), variant)} }
      workload = Workload.new(name: "app", root: "#{scratch}/app", paths: ["/"])
      experiment = Experiment.new(name: "app", workloads: [workload], variants: [Variant.new(name: "plain")])
      commits = Search::Commits.new(workload.root, @good, @bad)
      Search::Gems::Finder.new(experiment, commits, step_runner: @step_runner, notify: proc {}).call
    end

    def commit(gems, code)
      write("app/Gemfile", NAMES.map { |name| "gem #{name.inspect}\n" }.join)
      write("app/Gemfile.lock", lock_text(gems))
      write("app/config.ru", code)
      commit_all("app")
    end

    def moved_in(variant)
      patched = @step_runner.files[variant.patch].to_s.scan(/^\+ {4}(\w) /).flatten
      (variant.ref == @good) ? patched : NAMES - patched
    end
  end
end
