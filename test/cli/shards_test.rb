# frozen_string_literal: true

require "test_helper"

module Railgauge
  class ShardsTest < Test
    include CommandCase
    include InProcess

    def test_shards_from_two_checkouts_merge_into_a_verdict
      %w[here/shop there/copy].each_with_index { |folder, index| railgauge("run", experiment(folder), "--shard", "#{index + 1}/2", "--out", "s#{index + 1}") }
      done = railgauge("merge", "s2", "s1", "s2", "--out", "run", "--format", "json", "--fail-on", "worse", status: 1)
      assert_equal [true, 4, "worse", [2, 2]], [done.json["complete"], *done.comparison.values_at("rounds", "verdict"), done.json["hosts"].map { |host| host["rounds"] }]
      valid(done.out)
      assert_match(/the shard changed/, railgauge("run", "here/shop/railgauge.yml", "--shard", "2/2", "--out", "s1", status: 2).err)

      alone = railgauge("merge", "s1", "--out", "half", "--format", "json", "--fail-on", "worse", status: 3)
      assert_equal [false, "inconclusive", ["missing_shards"]], [alone.json["complete"], alone.comparison["verdict"], alone.caveats]
    end

    def test_a_saved_plan_sizes_every_shard_and_holds_them_to_its_code
      file = experiment("shop", sizes: "warmup: 1")
      assert_match(/railgauge.yml:2: all shards must do the same work, but nap has no `iterations`/, railgauge("run", file, "--shard", "1/4", status: 2).err)
      sizes = railgauge("plan", file, "--out", "sizes", "--format", "json").json["workloads"].first
      done = railgauge("run", file, "--shard", "3/4", "--plan", "sizes", "--out", "run")
      refute_includes done.err, "Piloting"
      assert_equal [[3, sizes["actions"]]], stored.rounds.map { |round| [round.number, round.trials.first.durations.size] }

      write("shop/nap.rb", "run_benchmark { 1 }")
      assert_match(/the code of nap is not the one that the pilot ran/, railgauge("run", file, "--shard", "1/4", "--plan", "sizes", status: 2).err)
      assert_match(/for another experiment/, railgauge("run", experiment("other"), "--shard", "1/4", "--plan", "sizes", status: 2).err)
    end

    def test_bad_options_are_refused
      file = experiment("shop")
      {
        %w[--shard 0/2] => /I from 1 to N/, %w[--shard 3/2] => /I from 1 to N/, %w[--shard 2] => /two numbers/, %w[--shard 1/5000] => /at most 1000/,
        %w[--shard 1/2 --fail-on worse] => /give it to `railgauge merge`/, %w[--plan sizes] => /is for a shard/, %w[--shard 1/2 --on slurm] => /do not go together/,
        %w[--on lsf] => /must be `slurm` or/, %w[--on ssh://] => /needs from 1/, ["--on", "ssh://a;touch x"] => /is not a host/,
        %w[--on ssh://-oProxyCommand=x] => /is not a host/, %w[--on ssh://a:70000] => /is not a host/
      }.each do |options, message|
        assert_match message, call("run", file, *options, status: 2).err
      end
    end

    private

    def experiment(folder, sizes: "iterations: 4, warmup: 1")
      write("#{folder}/nap.rb", 'run_benchmark { sleep ENV["NAP"].to_f }')
      write("#{folder}/railgauge.yml", "rounds: 4\nworkloads: {nap: {script: nap.rb, #{sizes}}}\nvariants: {short: {env: {NAP: 0.01}}, long: {env: {NAP: 0.06}}}\n")
    end
  end
end
