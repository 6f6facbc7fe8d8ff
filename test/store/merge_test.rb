# frozen_string_literal: true

require "test_helper"

module Railgauge
  class MergeTest < Test
    def test_every_round_is_in_exactly_one_shard
      random = Random.new(1)
      100.times do
        workloads = (0..random.rand(4)).map(&:to_s)
        experiment = Runs.plan(workloads:, max_rounds: random.rand(2..40)).experiment
        count = random.rand(1..12)
        shares = (1..count).map do |index|
          shard = Shard.new(index:, count:)
          workloads.flat_map { |workload| [workload].product(shard.numbers(experiment, workload)) }
        end
        assert_equal experiment.workloads.map(&:name).product([*1..experiment.max_rounds]), shares.flatten(1).sort
        fewest, most = shares.map(&:size).minmax
        assert_operator most - fewest, :<=, 1
      end
    end

    def test_the_order_does_not_matter_and_a_copy_counts_once
      paths = (1..3).map { |index| shard(index) }
      FileUtils.cp_r(paths.first, "#{scratch}/copy")
      orders = (paths + ["#{scratch}/copy"]).permutation
      runs = orders.each_with_index.map { |order, index| merge(*order, out: "all-#{index}") }
      assert_equal 1, runs.uniq.size
      assert_equal [30, 3, []], [runs.first.rounds.size, runs.first.voids.size, runs.first.plan.caveats]
      assert_equal runs.first, Store::RunFolder.new("#{scratch}/all-0").read
    end

    def test_a_missing_shard_allows_no_look_until_it_is_added
      findings = Analysis::Findings.of(merge(shard(1), shard(3)))
      assert_equal [false, "inconclusive"], [findings.complete, findings.comparisons.first.verdict]
      caveat = findings.caveats.find { |candidate| candidate.code == "missing_shards" }
      assert_match(/Of 3 shards, 2 is missing/, caveat.message)

      findings = Analysis::Findings.of(merge(shard(2)))
      comparison = findings.comparisons.first
      assert_equal [true, "better", 30], [findings.complete, comparison.verdict, comparison.rounds]
      assert_equal 0.99431, findings.run.plan.level
    end

    def test_shards_under_way_settle_a_merge_once_their_first_rounds_are_all_there
      paths = [shard(1), shard(2), shard(3, rounds: 6)]
      findings = Analysis::Findings.of(merge(*paths))
      comparison = findings.comparisons.first
      assert_equal [true, "better", 8], [findings.complete, comparison.verdict, comparison.rounds]
      assert_equal %w[forum], Analysis::Stopping.new(merge(*paths)).settled_early
    end

    def test_a_shard_stops_once_those_beside_it_that_are_named_alike_have_settled_the_workload
      [1, 2].each { |index| shard(index, name: "shard-#{index}") }
      shard(1, name: "changed-1", pilot: {actions: 7})
      shard(2, name: "changed-2", pilot: {actions: 7})
      settled = {"shard-3" => 3, "shard-03" => 0, "again-3" => 3, "changed-3" => 3}.map do |name, rounds|
        path = shard(3, name:, rounds:)
        siblings = Store::SiblingShards.new(path, Shard.new(index: 3, count: 3), notify: proc {})
        siblings.settled?(Store::RunFolder.new(path).read, "forum").tap { FileUtils.rm_r(path) }
      end
      assert_equal [true, false, false, false], settled
    end

    def test_of_a_shard_that_was_run_twice_the_earlier_counts
      run = merge(shard(1, name: "a-later", day: 2), shard(1, name: "b-earlier"))
      assert_equal ["2026-01-01T00:00:00Z"], run.rounds.map(&:started_at).uniq
      assert_equal ["repeated_rounds"], run.plan.caveats.map(&:code)
    end

    def test_shards_of_other_work_are_refused
      first = shard(1)
      {
        "the experiment file" => {seed: 2},
        "the number of shards" => {count: 2},
        "the sizes of forum" => {pilot: {actions: 7}},
        "the code of forum" => {pilot: {identity: {"the code of forum" => "2"}}}
      }.each do |what, changes|
        error = assert_raises(InputError) { merge(first, shard(2, name: what, **changes)) }
        assert_match(/differ in #{what}/, error.message)
      end
      refute_path_exists "#{scratch}/all"
    end

    def test_real_shards_of_format_1_still_merge
      findings = Analysis::Findings.of(merge(*Dir.glob("#{FIXTURES}/runs/format-1-shard-*")))
      comparison = findings.comparisons.first
      assert_equal [true, "better", 6], [findings.complete, comparison.verdict, comparison.rounds]
    end

    def test_a_whole_run_is_no_shard_and_a_shard_is_no_target
      Store::RunFolder.new("#{scratch}/whole").create(Runs.noisy)
      assert_match(/is not a shard/, assert_raises(InputError) { merge(shard(1), out: "whole") }.message)
      assert_match(/is a shard/, assert_raises(InputError) { merge(shard(2), out: "1") }.message)
    end

    private

    def merge(*paths, out: "all") = Store::Merge.new(paths, Store::RunFolder.new(File.join(scratch, out))).call

    def shard(index, name: index.to_s, count: 3, day: 1, rounds: 30, pilot: {}, **settings)
      whole = Runs.noisy(rounds:)
      experiment = whole.experiment.with(**settings)
      shard = Shard.new(index:, count:)
      numbers = shard.numbers(experiment, "forum")
      own_rounds = whole.rounds.select { |round| numbers.include?(round.number) }
      run = Run.new(
        plan: Store::Planning.new(experiment, {}, shard:, host: HostDescription.new(cpu: "any")).plan,
        rounds: own_rounds.map { |round| round.with(started_at: "2026-01-0#{day}T00:00:00Z") },
        voids: [Void.new(workload: "forum", number: index, variant: nil, cause: "got 500")],
        pilots: [whole.pilots.first.with(identity: {"the code of forum" => "1"}, **pilot)]
      )
      path = File.join(scratch, name)
      Store::RunFolder.new(path).create(run)
      path
    end
  end
end
