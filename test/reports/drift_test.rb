# frozen_string_literal: true

require "digest"
require "time"
require "test_helper"

module Railgauge
  class DriftTest < Test
    def test_ten_losses_within_the_margin_are_a_drift_with_its_bisect_command
      runs = (1..10).to_h { |number| ["run#{number}", of_commits(number - 1, number, 1.015)] }
      assert_equal ["equivalent"], runs.values.map { |run| Analysis::Findings.of(run).verdicts.first.verdict }.uniq

      chain, *others = json_of(runs).fetch("chains")
      assert_empty others
      assert_in_epsilon 1.015**10, chain["ratio"], 0.005
      assert_includes chain["low"]..chain["high"], 1.015**10
      assert_equal ["worse", "run2", runs.keys], [chain["verdict"], chain["passed_at"], folders_of(chain)]
      assert_equal "railgauge bisect #{commit(0)[0, 12]} #{commit(10)[0, 12]} --file /app", chain["bisect"]
      assert_match(/\AOver 10 runs from \h+ to \h+, time per action on forum has drifted by\s+\+1[56]/, text_of(runs))
      assert_includes history(runs).html, chain["bisect"]
    end

    def test_a_loss_that_was_won_back_is_no_drift
      runs = {"a" => of_commits(0, 1, 1.1), "b" => of_commits(1, 2, 1.01), "c" => of_commits(2, 3, 0.9)}
      chain = json_of(runs).fetch("chains").first

      assert_equal ["equivalent", nil, nil], chain.values_at("verdict", "passed_at", "bisect")
    end

    def test_runs_that_do_not_chain_are_listed_apart
      runs = {
        "a" => of_commits(0, 1, 1.015), "b" => of_commits(1, 2, 1.015), "gap" => of_commits(3, 4, 1.5),
        "other app" => of_commits(2, 5, 1.5, workloads: %w[shop]),
        "other metric" => of_commits(2, 6, 1.5, primary: %w[cpu_time]),
        "other JIT" => of_commits(2, 7, 1.5, setup: {"jit" => "yjit"}),
        "no change" => of_commits(2, 2, 1.0)
      }
      report = json_of(runs)

      assert_equal [%w[a b]], report["chains"].map { |chain| folders_of(chain) }
      assert_equal runs.keys.drop(2), report["unchained"].map { |entry| entry["run"] }
      assert_match(/^Runs that are in no chain:\nwhen.*\n.* gap /, text_of(runs))
    end

    def test_a_later_run_is_never_the_start_of_an_earlier_one
      assert_empty json_of({"a" => of_commits(1, 2, 1.1), "b" => of_commits(0, 1, 1.1)})["chains"]
    end

    def test_a_branch_and_a_run_that_was_repeated_count_once
      runs = {
        "a" => of_commits(0, 1, 1.0), "branch" => of_commits(1, 9, 1.5), "b" => of_commits(1, 2, 1.0),
        "b again" => of_commits(1, 2, 1.0), "c" => of_commits(2, 3, 1.0)
      }

      assert_equal [["a", "b again", "c"]], json_of(runs)["chains"].map { |chain| folders_of(chain) }
    end

    def test_a_squashed_merge_chains_by_its_files
      runs = {"a" => of_commits(0, 1, 1.1, trees: {1 => "f"}), "b" => of_commits(2, 3, 1.1, trees: {2 => "f"})}

      assert_in_epsilon 1.21, json_of(runs).dig("chains", 0, "ratio"), 0.01
    end

    def test_rubies_chain_across_two_apps
      runs = {"old" => of_rubies("2.0", "2.3", 0.7, "forum"), "new" => of_rubies("2.3", "2.6", 0.8, "shop")}
      chain = json_of(runs).fetch("chains").first

      assert_in_epsilon 0.56, chain["ratio"], 0.01
      assert_equal [%w[forum shop], "2.0", "2.6", "better"], chain.values_at(*%w[workloads baseline variant verdict])
      assert_includes chain["answer"], "No one program was measured from end to end."
    end

    def test_other_work_in_a_run_is_said
      runs = {"a" => of_commits(0, 1, 1.1), "b" => Runs.differing(of_commits(1, 2, 1.1), variant: "head")}

      assert_includes json_of(runs).dig("chains", 0, "answer"), "In 1 of those runs the work differed"
    end

    private

    def commit(number) = Digest::SHA1.hexdigest(number.to_s)

    def measured(names, ratio, setups:, **settings)
      effects = {names.first => {}, names.last => {"time" => ratio, "cpu_time" => ratio}}
      @seed = @seed.to_i + 1
      Runs.noisy(effects, rounds: 8, noise: 0.002, seed: @seed, setups: names.zip(setups).to_h, **settings)
    end

    def of_commits(from, to, ratio, setup: {}, trees: {}, **settings)
      setups = [from, to].map { |number| setup.merge("revision" => commit(number)) }
      run = measured(%w[base head], ratio, setups:, **settings)
      variants = run.experiment.variants.map { |variant| variant.with(ref: variant.name) }
      pilots = run.pilots.map { |pilot| pilot.with(trees: trees.transform_keys { |number| commit(number) }) }
      run.with(plan: run.plan.with(experiment: run.experiment.with(variants:)), pilots:)
    end

    def of_rubies(from, to, ratio, workload)
      measured([from, to], ratio, setups: [from, to].map { |name| {"ruby" => "ruby #{name}"} }, workloads: [workload])
    end

    # They began in the order in which they are given.
    def history(runs)
      findings = runs.each_with_index.to_h do |(folder, run), day|
        rounds = run.rounds.map { |round| round.with(started_at: Time.utc(2024, 1, day + 1).iso8601) }
        [folder, Analysis::Findings.of(run.with(rounds:))]
      end
      Reports::History.new(findings)
    end

    def json_of(runs) = JSON.parse(history(runs).json)

    def text_of(runs) = history(runs).terminal

    def folders_of(chain) = chain["runs"].map { |step| step["run"] }
  end
end
