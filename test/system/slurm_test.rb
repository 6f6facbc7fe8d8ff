# frozen_string_literal: true

require "test_helper"

module Railgauge
  class SlurmTest < Test
    include CommandCase
    include SpreadCase

    def test_a_settled_workload_s_jobs_are_cancelled_while_the_others_go_on
      with_cluster do |cluster|
        done = finish(on_slurm(two_clear_losses))
        assert_settled_early done
        assert_equal %w[n1 n2], done.json["hosts"].map { |host| host["name"] }
        assert_empty cluster.jobs
        refute_path_exists "#{scratch}/run/inbox"
      end
    end

    def test_a_killed_node_s_round_is_requeued
      with_cluster do |cluster|
        command = under_way { on_slurm }
        before = stored.rounds
        cluster.kill("n2")
        cluster.run("scontrol", "update", "nodename=n2", "state=down", "reason=killed")
        release
        assert_finished finish(command), before
      end
    end

    def test_a_cancelled_job_is_reported_and_the_same_command_submits_the_rest
      with_cluster do |cluster|
        command = under_way { on_slurm }
        cluster.run("scancel", cluster.jobs("-t", "running").first)
        release
        assert_match(/Slurm ended 1 of 6 jobs without a result/, finish(command, status: 3).err)
        before = stored.rounds
        assert_equal 5, before.size
        assert_finished finish(on_slurm), before
      end
    end

    def test_a_killed_controller_s_jobs_go_on_and_it_attaches_again
      with_cluster do
        command = under_way { on_slurm }
        command.signal(:KILL)
        eventually("its end") { command.status }
        before = stored.rounds
        again = on_slurm
        release
        assert_finished finish(again), before
        assert_equal 14, trials
      end
    end

    def test_ctrl_c_cancels_its_own_jobs_alone
      with_cluster do |cluster|
        other = cluster.run("sbatch", "--parsable", "--hold", "--output=/dev/null", "--wrap=true").chomp
        command = under_way { on_slurm }
        command.signal(:INT)
        finish(command, status: 130)
        assert_equal [other], cluster.jobs
        before = stored.rounds
        release
        assert_finished finish(on_slurm), before
      end
    end

    def test_a_node_s_refusal_is_the_run_s
      with_cluster do
        refused = finish(on_slurm(experiment(more: ", jit: zjit")), status: 2)
        assert_match(/on n\d: .*variant long asks for ZJIT/, refused.err)
      end
    end

    private

    def with_cluster
      need("Slurm", SlurmCluster.installed?)
      SlurmCluster.open(2) { |cluster| yield @cluster = cluster }
    end

    def on_slurm(file = experiment)
      words = Manual.step("railgauge run --on slurm").arguments
      start(*words, file, "--out", "run", "--format", "json", env: @cluster.env)
    end
  end
end
