# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ShardsTest < Test
    include CommandCase
    include InProcess

    def test_shards_from_two_checkouts_merge_into_a_verdict
      %w[here/shop there/copy].each.with_index(1) do |folder, index|
        railgauge("run", experiment(folder), "--shard", "#{index}/2", "--out", "s#{index}")
      end
      done = railgauge("merge", "s2", "s1", "s2", "--out", "run", "--format", "json", "--fail-on", "worse", status: 1)
      assert_equal [true, 4, "worse"], [done.json["complete"], *done.comparison.values_at("rounds", "verdict")]
      assert_equal [2, 2], done.json["hosts"].map { |host| host["rounds"] }
      valid(done.out)
      other_shard = railgauge("run", "here/shop/railgauge.yml", "--shard", "2/2", "--out", "s1", status: 2)
      assert_match(/the shard changed/, other_shard.err)

      alone = railgauge("merge", "s1", "--out", "half", "--format", "json", "--fail-on", "worse", status: 3)
      assert_equal [false, "inconclusive"], [alone.json["complete"], alone.comparison["verdict"]]
      assert_equal ["missing_shards"], alone.caveats
    end

    def test_a_saved_plan_sizes_every_shard_and_holds_them_to_its_code
      file = experiment("shop", sizes: "warmup: 1")
      unsized = railgauge("run", file, "--shard", "1/4", status: 2)
      assert_match(/railgauge.yml:2: all shards must do the same work, but nap has no `iterations`/, unsized.err)
      sizes = railgauge("plan", file, "--out", "sizes", "--format", "json").json["workloads"].first
      done = railgauge("run", file, "--shard", "3/4", "--plan", "sizes", "--out", "run")
      refute_includes done.err, "Piloting"
      rounds = stored.rounds.map { |round| [round.number, round.trials.first.durations.size] }
      assert_equal [[3, sizes["actions"]]], rounds

      write("shop/nap.rb", "run_benchmark { 1 }")
      planned = %w[--shard 1/4 --plan sizes]
      changed = railgauge("run", file, *planned, status: 2)
      assert_match(/the code of nap is not the one that the pilot ran/, changed.err)
      assert_match(/for another experiment/, railgauge("run", experiment("other"), *planned, status: 2).err)
    end

    def test_bad_options_are_refused
      file = experiment("shop")
      {
        %w[--shard 0/2] => /I from 1 to N/,
        %w[--shard 3/2] => /I from 1 to N/,
        %w[--shard 2] => /two numbers/,
        %w[--shard 1/5000] => /at most 1000/,
        %w[--shard 1/2 --fail-on worse] => /give it to `railgauge merge`/,
        %w[--plan sizes] => /is for a shard/,
        %w[--shard 1/2 --on slurm] => /do not go together/,
        %w[--on lsf] => /must be `slurm` or/,
        %w[--on ssh://] => /needs from 1/,
        ["--on", "ssh://a;touch x"] => /is not a host/,
        %w[--on ssh://-oProxyCommand=x] => /is not a host/,
        %w[--on ssh://a:70000] => /is not a host/
      }.each do |options, message|
        assert_match message, call("run", file, *options, status: 2).err
      end
    end

    private

    def experiment(folder, sizes: "iterations: 4, warmup: 1")
      write("#{folder}/nap.rb", 'run_benchmark { sleep ENV["NAP"].to_f }')
      write("#{folder}/railgauge.yml", <<~YAML)
        rounds: {exactly: 4}
        workloads: {nap: {script: nap.rb, #{sizes}}}
        variants: {short: {env: {NAP: 0.01}}, long: {env: {NAP: 0.06}}}
      YAML
    end
  end
end
